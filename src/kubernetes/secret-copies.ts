const COPY_OF_SECRET = /"(?:data|stringData)"\s*:/;
/** A shorter value turns up in unrelated text by chance. */
const SHORTEST_TELLING_VALUE = 4;

/** Whether a Secret's annotation has one of its `values`, or a copy of the object, as kubectl and others keep there. */
export function repeatsSecret(annotation: string, values: readonly string[]): boolean {
  return (
    COPY_OF_SECRET.test(annotation) ||
    values.some((value) => value.length >= SHORTEST_TELLING_VALUE && annotation.includes(value))
  );
}
