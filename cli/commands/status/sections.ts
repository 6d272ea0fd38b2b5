// The parts of `tlc status`. `tlc doctor` repeats every warning and problem that they give.
import { config } from "./config.ts";
import { context } from "./context.ts";
import { faults } from "./faults.ts";
import { gates } from "./gates.ts";
import { hosts } from "./hosts.ts";
import { rails } from "./rails.ts";
import { rules } from "./rules.ts";
import { runtime } from "./runtime.ts";
import type { Section } from "./section.ts";
import { task } from "./task.ts";
import { trust } from "./trust.ts";

/** In the order shown, each under its key in the JSON. */
export const SECTIONS: Record<string, Section> = {
  runtime,
  hosts,
  config,
  rules,
  trust,
  gates,
  task,
  rails,
  context,
  faults,
};
