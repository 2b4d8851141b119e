import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { FormatName } from '../diagnostics/formats/index.js';
import { own } from '../support/json.js';
import { OptionError } from '../support/option-error.js';
import { listed } from '../support/words.js';
import { changeFiles } from './files/change-files.js';
import { attempt } from './files/file-error.js';
import { realPathOf, statOf, type InputFile } from './files/find-files.js';
import { loadSource } from './files/read-file.js';

const EXTENSIONS: Readonly<Record<string, FormatName>> = {
  '.json': 'json',
  '.sarif': 'sarif',
  '.xml': 'junit',
  '.md': 'markdown',
};

const JSON_REPORT = /^\s*(?:$|\{\s*"diagnostics"\s*:)/;

/** Where `--report` goes. */
export class ReportFile {
  readonly format: FormatName;
  private readonly realPath: string;

  constructor(private readonly path: string) {
    const format = own(EXTENSIONS, extname(path).toLowerCase());
    if (!format) throw new OptionError(`--report needs a name that ends in ${listed(Object.keys(EXTENSIONS), 'or')}`);
    this.format = format;
    this.realPath = realPathOf(path);
  }

  /** The files without an earlier report, which a folder may hold. The report may replace no other input. */
  removeFrom(files: readonly InputFile[]): InputFile[] {
    const same = files.find(({ realPath }) => realPath === this.realPath);
    if (same && !(same.inFolder && JSON_REPORT.test(loadSource(same).text)))
      throw new OptionError(`--report would overwrite ${same.name}, which is an input`);
    return files.filter((file) => file !== same);
  }

  async write(content: string): Promise<void> {
    // A pipe or a device must be written to, not replaced.
    if (statOf(this.path)?.isFile() === false) attempt('write', this.path, () => writeFileSync(this.path, content));
    else await changeFiles([{ path: this.realPath, content }]);
  }
}
