import { counted, listed } from "../../../core/lib/text.ts";
import type { Section } from "./section.ts";

export const rules: Section = ({ resolved: { config, origins } }) => {
  const off = Object.entries(config.floor.rules).flatMap(([rule, { enabled }]) => {
    const byAlias = rule === "infra-destruction" && !config.shell.catastrophicAsk;
    const key = !enabled ? `floor.rules.${rule}.enabled` : byAlias ? "shell.catastrophicAsk" : undefined;
    return key ? [{ rule, key, file: origins[key]! }] : [];
  });
  const custom = Object.keys(config.floor.custom);
  const line = {
    label: "rules",
    text: (off.length > 0 ? `${listed(off.map(({ rule }) => rule))} off` : "all on") +
      (custom.length > 0 ? `, and ${counted(custom.length, "rule")} of your own` : ""),
  };
  return { data: { off, custom }, lines: [line] };
};
