/** Refusals that docs/validation.md lists as not checked, by the server's words for them. */
const UNCHECKED: Readonly<Record<string, RegExp>> = {
  'depends on the cluster': /failed to allocate|not configured (?:on|for)|provided port is|already exists/,
  'a real cluster fills in the service account': /must not be specified when serviceAccountName is not set/,
  'CEL in built-in kinds': /compilation failed|must evaluate to/,
};

export function uncheckedReason(refusal: string): string | undefined {
  return Object.keys(UNCHECKED).find((reason) => UNCHECKED[reason]?.test(refusal));
}
