// Node's streams take milliseconds to load, so pipes and files are read and written directly.
import { readSync, writeSync } from 'node:fs';
import { errorCode } from './file-error.js';

/** Reads to the end, or gives up with nothing once there are more than `limit` bytes. */
export function readAll(descriptor: number, limit: number): Buffer | undefined {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(1 << 16);
  for (let total = 0; total <= limit;) {
    const length = whenReady(() => readSync(descriptor, buffer));
    if (length === 0) return Buffer.concat(chunks, total);
    chunks.push(Buffer.from(buffer.subarray(0, length)));
    total += length;
  }
  return undefined;
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(descriptor, bytes, done));
}

/** Waits on a pipe that another program has made non-blocking. */
function whenReady(transfer: () => number): number {
  for (let pause = 0.1; ; pause = Math.min(2 * pause, 20)) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) === 'EOF') return 0; // How a pipe ends on Windows.
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}
