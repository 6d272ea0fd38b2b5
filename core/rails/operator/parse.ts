// One rule file.
import { type Field, type Problem, readFrontmatter, splitList } from "../../lib/frontmatter.ts";
import { nearest } from "../../lib/suggest.ts";
import { clip, printable } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import type { OperatorRule } from "../operator-rule.ts";
import * as grammar from "./grammar.ts";

const KEYS = ["on", "require", "otherwise", "enabled"];
/** For people, and for other tools that read the file. */
const LABELS = ["name", "title", "description", "tags", "type"];
const MAX_BODY_CHARS = 2000;

export interface Parsed {
  /** Absent when the file is malformed. */
  rule?: Omit<OperatorRule, "name" | "file"> | "disabled";
  problems: Problem[];
}

export function parseRule(text: string): Parsed {
  const { fields: written, body, found, problems } = readFrontmatter(text);
  if (!found) {
    const cause = text.trim() ? "the file does not start with a `---` line" : "the file is empty";
    const message = `${cause}. Put \`on\`, \`require\` and \`otherwise\` between two \`---\` lines at the top`;
    return { problems: [{ line: 1, message }] };
  }
  const fields = new Map<string, Field>([...written].map(([key, field]) => [key.toLowerCase(), field]));
  // A line that could not be read may well be the field that seems to be missing.
  const isLegible = problems.length === 0;

  /** `forms` is given for a key that must be there. */
  function values<Value>(key: string, read: (text: string) => Value, forms?: string): Value[] {
    const field = fields.get(key);
    const parts = (field?.items ?? []).flatMap(({ text, line }) => splitList(text).map((part) => ({ part, line })));
    if (field ? parts.length === 0 : forms && isLegible) {
      const message = `\`${key}\` ${field ? "has no value" : "is missing"}. Give it ${forms ?? "true or false"}`;
      problems.push({ line: field?.line ?? 1, message });
    }
    return parts.flatMap(({ part, line }) => {
      try {
        return [read(part)];
      } catch (error) {
        if (!(error instanceof grammar.Malformed)) throw error;
        problems.push({ line, message: error.message });
        return [];
      }
    });
  }

  function value<Value>(key: string, read: (text: string) => Value, forms?: string): Value | undefined {
    const all = values(key, read, forms);
    if (all.length > 1) problems.push({ line: fields.get(key)!.line, message: `\`${key}\` takes one value. Keep one` });
    return all[0];
  }

  if (value("enabled", grammar.readSwitch) === false && problems.length === 0) return { rule: "disabled", problems };
  const on = values("on", grammar.readTrigger, grammar.TRIGGER_FORMS);
  const require = values("require", grammar.readRequirement, grammar.REQUIREMENT_FORMS);
  const otherwise = value("otherwise", grammar.readConsequence, grammar.CONSEQUENCE_FORMS);
  const isWhole = problems.length === 0 && otherwise !== undefined;
  // A stray key is reported, but is no reason to stop enforcing a rule that is otherwise whole.
  const strays = [...fields].filter(([key]) => !KEYS.includes(key) && !LABELS.includes(key)).map(([key, { line }]) => ({
    line,
    message: `\`${excerpt(key, 40)}\` is not a key of a rule. Remove it, or write \`${nearest(key, KEYS)}\``,
  }));
  if (!isWhole) return { problems: [...strays, ...problems] };
  const shown = redact(body.slice(0, 2 * MAX_BODY_CHARS)).split("\n").map(printable).join("\n");
  return { rule: { on, require, otherwise, body: clip(shown, MAX_BODY_CHARS) }, problems: strays };
}
