import { counted, listed } from "../../../core/lib/text.ts";
import type { Section } from "./section.ts";

export const rules: Section = ({ resolved: { config, origins, aliased = [] } }) => {
  const off = Object.entries(config.floor.rules).flatMap(([rule, keys]) => {
    const enabled = !("enabled" in keys) || keys.enabled;
    const own = `floor.rules.${rule}.enabled`;
    const key = aliased.find(({ key }) => key === own)?.alias ?? own;
    return enabled ? [] : [{ rule, key, file: origins[key]! }];
  });
  const custom = Object.keys(config.floor.custom);
  const line = {
    label: "rules",
    text: (off.length > 0 ? `${listed(off.map(({ rule }) => rule))} off` : "all on") +
      (custom.length > 0 ? `, and ${counted(custom.length, "rule")} of your own` : ""),
  };
  return { data: { off, custom }, lines: [line] };
};
