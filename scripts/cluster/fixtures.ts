import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitDocuments, textOf } from '../../src/input/split.js';
import { parseYaml } from '../../src/input/yaml.js';
import { isObject, type JsonObject } from '../../src/support/json.js';
import { PROJECT_ROOT } from '../support/project-root.js';

const FOLDER = join(PROJECT_ROOT, 'test_data/valid');

/** Objects that the newest bundled version of the server accepts. */
export function validObjects(): JsonObject[] {
  return readdirSync(FOLDER)
    .sort()
    .flatMap((name) => [...splitDocuments({ name, text: readFileSync(join(FOLDER, name), 'utf8') })])
    .map((document) => parseYaml(textOf(document)))
    .filter(isObject);
}
