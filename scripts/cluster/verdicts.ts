import { formatPath } from '../../src/diagnostics/path.js';
import { isError } from '../../src/diagnostics/finding.js';
import { getOrAdd } from '../../src/support/collections.js';
import { isObject, type JsonObject } from '../../src/support/json.js';
import { validate } from '../../src/validate/validate.js';
import type { ApiServer } from '../support/api-server.js';

/** Why an object is refused, or nothing when it is accepted. */
export type Refusal = string | undefined;

interface ApiResource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

export interface Verdict {
  readonly refusal: Refusal;
  /** Whether it said that it could not carry out some check. */
  readonly isPartial: boolean;
}

export async function ourVerdict(object: JsonObject, kubernetesVersion: string): Promise<Verdict> {
  const { findings } = await validate([{ name: 'mutant.json', text: JSON.stringify(object) }], { kubernetesVersion });
  const error = findings.find(isError);
  const path = error?.place && 'path' in error.place ? formatPath(error.place.path) : '';
  return {
    refusal: error && `${path}: ${error.message}`,
    isPartial: findings.some(({ code }) => code === 'rule-not-checked'),
  };
}

/** Sends what `kubectl create --dry-run=server --validate=strict` would, without a process for each object. */
export class DryRun {
  private readonly resources = new Map<string, Promise<readonly ApiResource[]>>();

  constructor(private readonly server: ApiServer) {}

  async refusal(object: JsonObject): Promise<Refusal> {
    const resource = await this.resourceOf(object);
    if (!resource) return 'the kind is not served';
    const metadata = isObject(object.metadata) ? object.metadata : {};
    const namespace = (typeof metadata.namespace === 'string' && metadata.namespace) || 'default';
    const scope = resource.namespaced ? `/namespaces/${encodeURIComponent(namespace).replaceAll('.', '%2E')}` : '';
    // kubectl leaves out the resourceVersion of an object that it creates.
    const sent =
      typeof metadata.resourceVersion === 'string'
        ? { ...object, metadata: { ...metadata, resourceVersion: '' } }
        : object;
    const path = `${groupPath(object)}${scope}/${resource.name}?dryRun=All&fieldValidation=Strict`;
    const { status, body } = await this.server.request(path, JSON.stringify(sent));
    if (status < 300) return undefined;
    const { message } = body.startsWith('{') ? (JSON.parse(body) as { message: string }) : { message: body };
    return message.replace(/^.*? is invalid: /s, '');
  }

  private async resourceOf(object: JsonObject): Promise<ApiResource | undefined> {
    const path = groupPath(object);
    const resources = await getOrAdd(this.resources, path, async () => {
      const { status, body } = await this.server.request(path);
      return status === 200 ? (JSON.parse(body) as { resources: ApiResource[] }).resources : [];
    });
    return resources.find(({ name, kind }) => kind === object.kind && !name.includes('/'));
  }
}

function groupPath({ apiVersion }: JsonObject): string {
  return apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion as string}`;
}
