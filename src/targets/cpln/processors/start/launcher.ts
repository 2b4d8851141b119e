import { escapeReferences } from '../pod/expansion.js';

/** The file by which a step tells the containers of a job that it has failed. */
const FAILED = 'failed';

/**
 * Builds a shell line that does some work and then becomes the container's command. No text of the user's goes into
 * the line: each word is an argument, which the line names by its position. Any failure ends the container.
 */
export class Launcher {
  private readonly lines: string[] = [];
  private readonly words: string[] = [];
  private ending: ((command: string) => string[]) | undefined;

  get hasWork(): boolean {
    return this.lines.length > 0 || this.ending !== undefined;
  }

  /** Runs a command first. Its words and `NAME=value` pairs are in the platform's escaped form already. */
  run(words: readonly string[], variables: readonly string[] = []): void {
    const exports = variables.length > 0 ? `export ${this.refer(variables)}; ` : '';
    this.lines.push(`(${exports}exec ${this.refer(words)}) || exit`);
  }

  link(target: string, path: string): void {
    const folder = path.slice(0, path.lastIndexOf('/')) || '/';
    this.lines.push(`mkdir -p ${this.path(folder)} && ln -sf ${this.path(target)} ${this.path(path)} || exit`);
  }

  /** Waits until a step has ended. `signals` is a folder that the containers share. */
  waitFor(signals: string, step: number): void {
    const folder = this.path(signals);
    this.lines.unshift(`until [ -e ${folder}/${step} ]; do [ ! -e ${folder}/${FAILED} ] || exit 1; sleep 1; done`);
  }

  /**
   * Makes the command a step, which copies folders once it has succeeded and then signals. In a job it then exits.
   * Otherwise it idles, since a container that ends is restarted.
   */
  asStep(
    signals: string,
    step: number,
    copies: readonly (readonly [from: string, to: string])[],
    isJob: boolean,
  ): void {
    const folder = this.path(signals);
    const copying = copies.map(([from, to]) => {
      const source = this.path(from);
      return ` && { [ ! -d ${source} ] || cp -RP ${source}/. ${this.path(to)}; }`;
    });
    const onFailure = isJob ? `{ : > ${folder}/${FAILED}; exit 1; }` : 'exit';
    this.ending = (command) => [
      `[ -e ${folder}/${step} ] || { (exec ${command})${copying.join('')} && : > ${folder}/${step}; } || ${onFailure}`,
      ...(isJob ? [] : ["trap 'exit 0' TERM", 'while :; do sleep 3600 & wait; done']),
    ];
  }

  /** The words that do the work and then run `command`, whose own words stay last. */
  wrap(shell: string, command: readonly string[]): string[] {
    const own = this.words.length;
    const byPosition = this.refer(command);
    const plainEnding = command.includes('')
      ? [`exec ${byPosition}`]
      : [...(own > 0 ? [`shift ${own}`] : []), 'exec "$@"'];
    return [
      shell,
      '-c',
      [...this.lines, ...(this.ending?.(byPosition) ?? plainEnding)].join('\n'),
      'sh',
      ...this.words,
    ];
  }

  private path(path: string): string {
    return this.refer([escapeReferences(path)]);
  }

  /** The platform takes no empty argument, so an empty word is written into the line. */
  private refer(words: readonly string[]): string {
    return words.map((word) => (word === '' ? '""' : `"\${${this.words.push(word)}}"`)).join(' ');
  }
}
