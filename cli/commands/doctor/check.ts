import type { Line } from "../../kit/report.ts";
import type { Host } from "../../setup/host.ts";
import type { StatusContext } from "../status/section.ts";

export interface DoctorContext extends StatusContext {
  /** The hosts found on this machine. */
  hosts: Host[];
}

/** Each warning and problem says what to do about it. A problem fails the run. */
export interface Row extends Line {
  /** Whether installing again mends what is wrong. */
  fixable?: boolean;
  /** Shown even when nothing is wrong. */
  always?: boolean;
  /** Published by `--json`. */
  data?: unknown;
}

/** A check changes nothing. With no row, it has passed. */
export type Check = (context: DoctorContext) => Row[] | Promise<Row[]>;
