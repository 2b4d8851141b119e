/** A file for the output folder. */
export interface OutputFile {
  /** Relative to the folder, with `/` between its parts. */
  readonly path: string;
  readonly content: string;
  /** It holds secret values, so only its owner may read it. */
  readonly secret?: boolean;
  /** The user is meant to edit it, and `content` already has their edits: it may replace an edited file. */
  readonly merged?: boolean;
}
