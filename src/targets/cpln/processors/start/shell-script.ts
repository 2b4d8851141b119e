export interface SimpleCommand {
  /** Without their quotes. */
  readonly words: readonly string[];
  /** It redirects its output to a file. */
  readonly writes: boolean;
}

const TOKEN =
  /#[^\n]*|\d?>&\d|&?\d?>>?|\$\(|[\n;&|()`]|(?:\\[^]|"(?:\\[^]|[^"\\])*"|'[^']*'|\$(?!\()|[^\s;&|()`>"'\\$])+/g;
const KEYWORD = /^(?:if|then|elif|else|fi|while|until|do|done|esac|[!{}]|\w+=[^]*|exec|sudo|time|local|export)$/;

/**
 * The commands of a shell script, whatever the structure around them. It serves to judge what a script does, never to
 * run it, so a command that it misreads only makes the script count as one that must run.
 */
export function simpleCommandsOf(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current = { words: [] as string[], writes: false };
  let isTarget = false;
  for (const [token] of `${script.replaceAll('\\\n', ' ')}\n`.matchAll(TOKEN)) {
    if (token.startsWith('#') || /^\d?>&\d$/.test(token)) continue;
    if (/^(?:[\n;&|()`]|\$\()$/.test(token)) {
      if (current.words.length > 0 || current.writes) commands.push(current);
      current = { words: [], writes: false };
    } else if (/^&?\d?>>?$/.test(token)) isTarget = true;
    else if (isTarget) {
      current.writes ||= !/^["']?\/dev\//.test(token);
      isTarget = false;
    } else if (current.words.length > 0 || !KEYWORD.test(token)) current.words.push(token.replace(/["']/g, ''));
  }
  return commands;
}
