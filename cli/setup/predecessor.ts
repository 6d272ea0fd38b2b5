// What an install finds of harness-toolkit, whose machine home and config files tlc takes over.
import { attempt } from "../../core/lib/attempt.ts";
import { counted, listed } from "../../core/lib/text.ts";
import { kindOf, listNames, readText } from "../../platform/os/files.ts";
import type { Machine } from "../../platform/os/system.ts";
import { PREDECESSOR_MARK } from "../../providers/shared/settings/hook-table.ts";
import type { Line } from "../kit/report.ts";
import type { Host } from "./host.ts";

/** Wiring a host reports a file that cannot be read. */
export function runsPredecessor(path: string): boolean {
  return attempt(() => readText(path))?.includes(PREDECESSOR_MARK) ?? false;
}

/** Call it before the hosts are wired. */
export function predecessorLines(hosts: readonly Host[], { tlcHome }: Machine): Line[] {
  const wired = hosts.filter(({ file }) => runsPredecessor(file)).map(({ provider }) => provider.title);
  if (wired.length === 0) return [];
  const rules = listNames(`${tlcHome}/rules`).filter((name) => name.endsWith(".md")).length;
  const kept = [
    ...kindOf(`${tlcHome}/config.json`) ? ["its config"] : [],
    ...rules > 0 ? [counted(rules, "rule")] : [],
    ...kindOf(`${tlcHome}/state/lessons.json`) ? ["its lessons"] : [],
  ];
  return [{
    label: "harness-toolkit",
    text: `found in ${listed(wired)}: its hook entries give way to tlc's, after a backup`,
    notes: [
      kept.length > 0 ? `Still in use: ${listed(kept)}.` : undefined,
      "In each project, run `tlc trust` for its gates, and `tlc doctor` to find its project-level hooks.",
      "`tlc help harness-toolkit` lists what differs.",
    ],
  }];
}
