/** Tells the program that it runs as a screening thread. No shell can pass it, since it has a NUL. */
export const SCREENING_ARGUMENT = '\0screen';

/** A thread takes about as long to start and warm up as this much text takes to check. */
export const LENGTH_PER_THREAD = 8 * 2 ** 20;
