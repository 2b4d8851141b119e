import leven from 'leven';
import { CATALOGUE, isCode, type Code } from '../diagnostics/catalogue/index.js';
import { OptionError } from '../support/option-error.js';
import { listed, quoted } from '../support/words.js';

/** The code that the user typed, or an error that suggests the likely ones. */
export function knownCode(text: string): Code {
  if (isCode(text)) return text;
  const typed = text.toLowerCase();
  const likely = Object.keys(CATALOGUE)
    .map((code) => ({ code, distance: leven(typed, code) }))
    .filter(({ code, distance }) => distance <= Math.max(2, typed.length / 4) || code.includes(typed))
    .sort((a, b) => a.distance - b.distance)
    .map(({ code }) => code);
  const advice =
    likely.length > 0 ? `did you mean ${listed(likely.slice(0, 3), 'or')}?` : '"kubeferry explain" lists them';
  throw new OptionError(`unknown code ${quoted(text)}; ${advice}`);
}
