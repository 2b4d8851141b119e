import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { SchemaRegistry } from '../../validate/schemas/registry.js';
import { screen } from '../../validate/screening.js';

/** Answers each batch of documents with those that passed. */
export async function serveScreening(): Promise<void> {
  if (!parentPort) return;
  const registry = await SchemaRegistry.load(workerData as string, []);
  const batches = on(parentPort, 'message') as AsyncIterable<[string[]]>;
  parentPort.postMessage('ready');
  for await (const [texts] of batches) {
    const results = [];
    for (const text of texts) results.push(await screen(text, registry));
    parentPort.postMessage(results);
  }
}
