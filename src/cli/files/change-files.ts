import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { attempt, errorCode } from './file-error.js';

export interface FileWrite {
  readonly path: string;
  readonly content: string | Uint8Array;
  /** Only its owner may read it. */
  readonly secret?: boolean;
  /** The user's file that it replaces, whose mode and owner it keeps. */
  readonly original?: Stats;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const FILES_BETWEEN_CHECKS = 500;

/**
 * Writes each file beside its place, and only when all are whole moves them in, in order. So a full disk or Ctrl-C
 * changes nothing, and a signal during the moves waits for their end.
 */
export async function changeFiles(
  writes: readonly FileWrite[],
  removals: readonly string[] = [],
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  let signal: NodeJS.Signals | undefined;
  const remember = (received: NodeJS.Signals): void => void (signal = received);
  const isInterrupted = async (): Promise<boolean> => {
    // Signals are delivered between the turns of the event loop, and the first turn may have passed that point.
    await nextTurn();
    await nextTurn();
    return signal !== undefined;
  };
  for (const name of SIGNALS) process.on(name, remember);

  const staging = new Staging();
  try {
    for (const [index, write] of writes.entries()) {
      attempt('write', write.path, () => staging.add(write));
      onProgress?.(index + 1, writes.length);
      const isCheckDue = (writes.length - 1 - index) % FILES_BETWEEN_CHECKS === 0;
      if (isCheckDue && (await isInterrupted())) return;
    }
    for (const path of removals) attempt('write', path, () => unlinkSync(path));
    staging.commit();
  } finally {
    staging.discard();
    await isInterrupted();
    for (const name of SIGNALS) process.off(name, remember);
    if (signal) process.kill(process.pid, signal);
  }
}

class Staging {
  /** The place of each temporary file. */
  private readonly pending = new Map<string, string>();
  private readonly folders = new Set<string>();
  private newFolders: string[] = [];
  private readonly prefix = `.kubeferry-${Math.random().toString(36).slice(2)}`;

  add({ path, content, secret, original }: FileWrite): void {
    const folder = dirname(path);
    if (!this.folders.has(folder)) {
      const created = mkdirSync(folder, { recursive: true });
      if (created !== undefined) this.newFolders.push(created);
      this.folders.add(folder);
    }
    const temporary = join(folder, `${this.prefix}-${this.pending.size}.tmp`);
    const descriptor = openSync(temporary, 'wx', secret || original ? 0o600 : 0o666);
    this.pending.set(temporary, path);
    try {
      writeFileSync(descriptor, content);
      if (original) inherit(descriptor, original);
    } finally {
      closeSync(descriptor);
    }
  }

  commit(): void {
    this.newFolders = [];
    for (const [temporary, path] of this.pending) {
      attempt('write', path, () => renameSync(temporary, path));
      this.pending.delete(temporary);
    }
  }

  discard(): void {
    for (const path of [...this.pending.keys(), ...this.newFolders]) rmSync(path, { recursive: true, force: true });
  }
}

function inherit(descriptor: number, { uid, gid, mode }: Stats): void {
  try {
    fchownSync(descriptor, uid, gid);
  } catch (error) {
    // Only root may give a file away.
    if (errorCode(error) !== 'EPERM') throw error;
  }
  fchmodSync(descriptor, mode & 0o7777);
  // Unlike output, the user's file cannot be made again after a power cut.
  fsyncSync(descriptor);
}
