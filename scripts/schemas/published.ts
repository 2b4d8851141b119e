import type { JsonObject } from '../../src/support/json.js';
import { startApiServer } from '../support/api-server.js';

export interface Published {
  /** Such as `v1.34.3`. */
  readonly release: string;
  readonly documents: readonly JsonObject[];
}

const GROUP_VERSION = /^(?:api|apis\/[^/]+)\/[^/]+$/;

/** Starts a server and reads the OpenAPI v3 document of each of its group versions. */
export async function publishedBy(programsDir: string): Promise<Published> {
  const server = await startApiServer(programsDir);
  async function get<T>(path: string): Promise<T> {
    const { status, body } = await server.request(path);
    if (status !== 200) throw new Error(`the API server answered ${path} with ${status}`);
    return JSON.parse(body) as T;
  }
  try {
    const { gitVersion } = await get<{ gitVersion: string }>('/version');
    const { paths } = await get<{ paths: JsonObject }>('/openapi/v3');
    const groupVersions = Object.keys(paths).filter((path) => GROUP_VERSION.test(path));
    const documents = await Promise.all(groupVersions.map((path) => get<JsonObject>(`/openapi/v3/${path}`)));
    return { release: gitVersion, documents };
  } finally {
    await server.stop();
  }
}
