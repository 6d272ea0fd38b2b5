import { choosePanel } from "../../core/assist/consult/panel.ts";
import type { Config } from "../../core/config/schema.ts";
import { AGENT_CLIS } from "../../providers/agent-clis.ts";
import type { Machine } from "../os/system.ts";
import { ModelClient } from "./models/client.ts";

/** It calls nobody, so a key that is there may still be wrong. */
export function canConsult(models: Config["models"], machine: Machine): boolean {
  const setup = ModelClient.open(models, machine, AGENT_CLIS)?.setup;
  return setup !== undefined && choosePanel(setup).members.some((member) => !("failure" in member));
}
