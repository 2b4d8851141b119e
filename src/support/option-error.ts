/** An option that cannot be used. Faults in the input are diagnostics instead, and are never thrown. */
export class OptionError extends Error {
  override readonly name = 'OptionError';
}
