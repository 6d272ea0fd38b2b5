import { isObject, type JsonObject } from "../../lib/json.ts";

const HEADER = "// This project's settings for tlc. What is left out comes from the machine's config or the defaults.";

/** By dotted key. */
const COMMENTS = new Map([
  ["grind", "The gates. When a turn that changed code ends, run them and send the agent back for any new failure."],
  ["grind.directories", "Each runs in its own directory."],
  ["evidence", "A turn that changed code needs a check that passed on that code."],
  ["contract", "Tell the agent the contract rules, and what it must not forget. See `tlc contract preview`."],
  ["intelligence", "Learn from failures that repeat. See `tlc lessons`."],
]);

function render(value: unknown, prefix: string, indent: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const members = Object.entries(value).map(([key, member]) => {
    const comment = COMMENTS.has(prefix + key) ? `${inner}// ${COMMENTS.get(prefix + key)}\n` : "";
    return `${comment}${inner}${JSON.stringify(key)}: ${render(member, `${prefix}${key}.`, inner)}`;
  });
  return `{\n${members.join(",\n")}\n${indent}}`;
}

/** A config as commented JSONC. */
export function renderConfig(config: JsonObject): string {
  return `${HEADER}\n${render(config, "", "")}\n`;
}
