import { FLOOR_RULES } from "../../../core/floor/rules/index.ts";
import { listed } from "../../../core/lib/text.ts";
import type { Section } from "./section.ts";

export const rules: Section = ({ resolved: { config, origins, aliased = [] } }) => {
  const off = Object.entries(config.floor.rules).flatMap(([rule, keys]) => {
    const enabled = !("enabled" in keys) || keys.enabled;
    const own = `floor.rules.${rule}.enabled`;
    const key = aliased.find(({ key }) => key === own)?.alias ?? own;
    return enabled ? [] : [{ rule, key, file: origins[key]! }];
  });
  const custom = Object.keys(config.floor.custom);
  const standing = off.length === 0
    ? `all ${FLOOR_RULES.length} on`
    : `${FLOOR_RULES.length - off.length} on, and ${listed(off.map(({ rule }) => rule))} off`;
  const text = custom.length > 0 ? `${standing}, with ${custom.length} more from floor.custom` : standing;
  return { data: { off, custom }, lines: [{ label: "floor rules", text }] };
};
