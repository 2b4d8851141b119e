import { CATALOGUE, isCode, type Code } from '../diagnostics/catalogue/index.js';
import { nearest } from '../support/nearest.js';
import { OptionError } from '../support/option-error.js';
import { listed, quoted } from '../support/words.js';

/** The code that the user typed, or an error that suggests the likely ones. */
export function knownCode(text: string): Code {
  if (isCode(text)) return text;
  const codes = Object.keys(CATALOGUE);
  const likely =
    nearest(text, codes) ??
    listed(
      codes.filter((code) => code.includes(text)),
      'or',
    );
  const advice = likely === '' ? '"kubeferry explain" lists them' : `did you mean ${likely}?`;
  throw new OptionError(`unknown code ${quoted(text)}; ${advice}`);
}
