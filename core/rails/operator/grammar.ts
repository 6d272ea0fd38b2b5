// The values of `on`, `require`, `otherwise` and `enabled`.
import { isReviewer } from "../../checks/review/reviewer.ts";
import { GATE_KINDS } from "../../config/gates.ts";
import { nearest } from "../../lib/suggest.ts";
import { wordsOf } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { CONSEQUENCES, OCCASIONS, type OperatorRule, type Requirement, type Trigger } from "../operator-rule.ts";

/** Its message gives the cause, then the fix. */
export class Malformed extends Error {}

export const TRIGGER_FORMS = "pr-open, commit, push, stop, tool(<name>) or command(<words>)";
export const REQUIREMENT_FORMS =
  "review(approved), subagent(<type>), command(<words>), gate(lint|test|docs) or file(<pattern>)";
export const CONSEQUENCE_FORMS = "deny, ask, follow-up or warn";

const APPROVAL: Requirement = { kind: "review", value: "approved", since: "session" };

function quoted(text: string): string {
  return `"${excerpt(text, 60)}"`;
}

function oneOf<Word extends string>(text: string, choices: readonly Word[], what: string, forms: string): Word {
  const found = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  if (found) return found;
  throw new Malformed(`${quoted(text)} is not ${what}. Use ${forms} (the nearest is ${nearest(text, choices)})`);
}

/** Splits `head(value) rest`. */
function partsOf(text: string): { head: string; value?: string; rest: string } {
  const [open, close] = [text.indexOf("("), text.lastIndexOf(")")];
  if (open < 0) {
    const [head = "", ...rest] = wordsOf(text);
    return { head, rest: rest.join(" ") };
  }
  if (close < open) throw new Malformed(`${quoted(text)} has no closing bracket. Add \`)\``);
  const value = text.slice(open + 1, close).trim().replace(/^(["'`])(.*)\1$/, "$2").trim();
  return { head: text.slice(0, open).trim(), value, rest: text.slice(close + 1).trim() };
}

function checked(kind: string, value: string | undefined): string {
  if (!value) throw new Malformed(`${kind} names nothing. Write it as ${kind}(...), with a value in the brackets`);
  if (/\)[^()]{1,40}\b(review|subagent|command|gate|file|tool)\(/.test(value)) {
    throw new Malformed("several values run together. Put a comma between them, or give each a `- ` line");
  }
  if (kind === "file") return value.replaceAll("\\", "/");
  if (kind !== "command") return value;
  const argv = wordsOf(value);
  if (/^(-|\w+=)/.test(argv[0]!) || argv.some((word) => /^(&&?|\|\|?|\d?>.*)$|;$|["']/.test(word))) {
    throw new Malformed(
      `command(${excerpt(value, 60)}) could never match. ` +
        "Name one program and its arguments, with no variables, quotes, pipes or `&&`",
    );
  }
  return argv.join(" ");
}

export function readTrigger(text: string): Trigger {
  const { head, value, rest } = partsOf(text);
  const kind = oneOf(head, [...OCCASIONS, "tool", "command"], "a trigger", TRIGGER_FORMS);
  const takesValue = kind === "tool" || kind === "command";
  const trigger = takesValue ? { kind, value: checked(kind, value) } : { kind };
  if (!rest && (takesValue || value === undefined)) return trigger;
  throw new Malformed(`${quoted(text)} is not a trigger. Use ${TRIGGER_FORMS}, with a comma between several`);
}

export function readRequirement(text: string): Requirement {
  const { head, value: given, rest } = partsOf(text);
  const kind = oneOf(head, ["subagent", "command", "gate", "file", "review"], "a proof", REQUIREMENT_FORMS);
  // Nobody who asks for the reviewer means "whatever it concluded".
  if (kind === "subagent" && isReviewer(given)) return APPROVAL;
  if (kind === "review") {
    if (!rest && /^(approved)?$/i.test(given ?? "")) return APPROVAL;
    throw new Malformed(`${quoted(text)} is not a proof. Write review(approved): it holds until a file changes`);
  }
  const value = checked(kind, given);
  const window = wordsOf(rest).join(" ") || "since HEAD";
  const windows = ["since HEAD", "since session"];
  const since = oneOf(window, windows, "a window", windows.join(" or ")) === "since HEAD" ? "HEAD" : "session";
  return kind === "gate"
    ? { kind, value: oneOf(value, GATE_KINDS, "a gate", "lint, test, docs or ui"), since }
    : { kind, value, since };
}

export function readConsequence(text: string): OperatorRule["otherwise"] {
  return oneOf(text, CONSEQUENCES, "a verdict", CONSEQUENCE_FORMS);
}

export function readSwitch(text: string): boolean {
  if (/^(true|yes|on)$/i.test(text)) return true;
  if (/^(false|no|off)$/i.test(text)) return false;
  throw new Malformed(`${quoted(text)} is not a value of \`enabled\`. Use true or false`);
}
