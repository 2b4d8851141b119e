export const EXIT = {
  done: 0,
  /** Errors in the input, or warnings under `--strict`. */
  faultyInput: 1,
  /** Wrong usage, or a path that cannot be read or written. */
  cannotRun: 2,
} as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
