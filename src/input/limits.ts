/** Mappings and lists may nest this deep. */
export const MAX_DEPTH = 256;

/** Aliases may grow a document to this many times its length, and by no more than `MAX_ALIAS_GROWTH` characters. */
export const MAX_ALIAS_FACTOR = 50;
export const MAX_ALIAS_GROWTH = 8 * 2 ** 20;
