import { evidence } from "../../core/checks/evidence/at-stop.ts";
import { gates } from "../../core/checks/gates/at-stop.ts";
import { rails } from "../../core/rails/run-stop-rails.ts";
import type { StopCheck } from "../../core/checks/turn-end.ts";

/** In the order they run. All that fail are reported in one follow-up. */
export const STOP_CHECKS: readonly StopCheck[] = [gates, evidence, ...rails];
