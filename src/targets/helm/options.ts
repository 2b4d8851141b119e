export interface HelmOptions {
  /** The chart's name. The command line passes the output folder's. By default `chart`. */
  readonly chartName?: string;
  /** Puts the release's name before object names, so that the chart can be installed twice in one namespace. */
  readonly releaseNames?: boolean;
  /** Reads a file of the chart as an earlier run left it, so that the user's edits can be kept. */
  readonly readExisting?: (path: string) => string | undefined;
}
