export interface Finding {
  /** The test, lint rule or error code. */
  name?: string;
  /** Relative to the root when inside it. */
  file?: string;
  line?: number;
  /** Where the test is, when it failed in another file. */
  testFile?: string;
  /** One line that holds the gist. */
  message: string;
  /** A few more lines, such as the diff and the assertion's source. */
  detail?: string;
}

export interface Place {
  root: string;
  /** Where the command ran, and so what its relative paths start from. */
  cwd: string;
}

export interface Site {
  file: string;
  line?: number;
}

/** A failure in the tool's own words, not yet shortened or redacted. */
export interface Failure {
  name?: string;
  site?: Site;
  /** The file that holds the test, if the runner says. */
  testFile?: string;
  /** What went wrong, leading with the error itself. No stack frames. */
  text: readonly string[];
  /** Source lines and hints, which go into the detail only. */
  notes?: readonly string[];
}

export type Reader = (lines: readonly string[], place: Place) => Failure[];

/** Every format sees the whole output, so it must find nothing in another tool's. */
export interface Format {
  read: Reader;
}
