// The port through which a host's past sessions are read. No hook loads it.
import type { JsonObject } from "../../core/lib/json.ts";
import type { HostEnvironment } from "./provider.ts";

export interface Opening {
  session: string;
  /** The folder that the session was opened on. */
  directory: string;
}

export interface PastCall {
  /** The same in every copy of the call: a forked session repeats its parent's rows. */
  id: string;
  time?: string;
  /** What the before-tool hook would have been sent, so that the host's own decoder reads it. */
  payload: JsonObject;
}

export interface Replay {
  /** Where the host keeps its `.jsonl` transcripts, at any depth. */
  folders(host: HostEnvironment): string[];
  /** Undefined for a row that does not say, and for another host's. */
  openingIn(row: JsonObject): Opening | undefined;
  /** A reader for one transcript, to be given every row in order. `read` gives the start of a file beside it. */
  reader(path: string, read: (path: string) => string | undefined): (row: JsonObject) => PastCall[];
}
