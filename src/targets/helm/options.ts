/** Gives the text of a file of the chart, by its path inside the chart, or nothing when there is none. */
export type ReadFile = (path: string) => string | undefined;

export interface HelmOptions {
  /** The name of a new chart. The command line passes the output folder's. By default `chart`. */
  readonly chartName?: string;
  /** Puts the release's name before object names, so that the chart can be installed twice in one namespace. */
  readonly releaseNames?: boolean;
  /** Reads a file of the chart as an earlier run left it, so that the user's edits can be kept. */
  readonly readExisting?: ReadFile;
}
