// The protocol lines in which an agent declares a plan, a deviation from it, that its work is ready to ship, or
// that it cannot make the checks pass.
import { shortHash } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import type { Turn } from "../../session/turn.ts";

const MAX_PATHS = 200;
const MAX_SEEN = 200;
const MAX_REASON_CHARS = 500;

export interface Declarations {
  plan: string[];
  /** Paths outside the plan for which a reason was given. */
  deviations: string[];
  /** In milliseconds since the epoch; zero for never. */
  plannedAt: number;
  claimedAt: number;
  blockedAt: number;
  /** Why it is blocked, in its own words. Redacted. */
  blockedBy: string;
  /** The messages already read in the turn that began at `turn`. A transcript shows them again at every stop. */
  seen: string[];
  turn: number;
}

export function emptyDeclarations(): Declarations {
  return { plan: [], deviations: [], plannedAt: 0, claimedAt: 0, blockedAt: 0, blockedBy: "", seen: [], turn: 0 };
}

export function hasDeclaration(message: string): boolean {
  return message.includes("HARNESS_");
}

/** A model may set the line as a heading or a list item, in bold or as code. */
const DECLARATION = /^(?:(?:#{1,6}|[-*]) )?[*`]{0,2}(HARNESS_\w+)[*`]{0,2}:(?:\*\*(?=\s|$))?(.*)$/s;
const LIST_ITEM = /^(?:[-*]|\d{1,3}\.) (\S.*)$/s;

/** The items of the list that starts at or just after `from`. */
function itemsAt(lines: readonly string[], from: number): string[] {
  const items: string[] = [];
  for (let at = lines[from] === "" ? from + 1 : from; at < lines.length; at++) {
    const item = LIST_ITEM.exec(lines[at]!)?.[1];
    if (item === undefined || DECLARATION.test(lines[at]!)) break;
    items.push(item);
  }
  return items;
}

/** What follows the keyword on each line that starts with it, or else the list below that line. */
function declarationsOf(message: string, keyword: string): { text: string; items: string[] }[] {
  const lines = message.split("\n").map((line) => line.trim());
  return lines.flatMap((line, at) => {
    const [, found, rest = ""] = DECLARATION.exec(line) ?? [];
    const text = rest.trim();
    return found === keyword ? [{ text, items: /^`?$/.test(text) ? itemsAt(lines, at + 1) : [] }] : [];
  });
}

function pathsIn(text: string): string[] {
  const words = text.match(/`[^`]{1,300}`|"[^"]{1,300}"|[^\s,]+/g) ?? [];
  return words.map((word) => word.replace(/^[`"]|[`"]$/g, "").replace(/(?<=\w)(\.|\*\*)$/, "")).filter(Boolean);
}

/** Without a note such as "— the new page". */
function pathsOfItem(item: string): string[] {
  return pathsIn(item.split(/\s[-—–(]|:\s/, 1)[0]!);
}

function read(declared: Declarations, message: string, now: number): void {
  const plan = declarationsOf(message, "HARNESS_PLAN")
    .map(({ text, items }) => [...pathsIn(text), ...items.flatMap(pathsOfItem)]).find((paths) => paths.length > 0);
  if (plan) Object.assign(declared, { plan: plan.slice(0, MAX_PATHS), deviations: [], plannedAt: now });
  for (const line of declarationsOf(message, "HARNESS_PLAN_DEVIATION").flatMap(({ text, items }) => [text, ...items])) {
    const separator = line.search(/\s(?:[—–]|--?)\s+[^\s]/);
    if (separator > 0) {
      declared.deviations = [...declared.deviations, ...pathsIn(line.slice(0, separator))].slice(-MAX_PATHS);
    }
  }
  if (declarationsOf(message, "HARNESS_SHIP_CLAIM").length > 0) declared.claimedAt = now;
  const reason = declarationsOf(message, "HARNESS_BLOCKED").map(({ text, items }) =>
    [text, ...items].join(" ").replace(/^`|`$/g, "").trim()
  )
    .find((text) => text !== "" && text !== "<reason>");
  if (reason) Object.assign(declared, { blockedAt: now, blockedBy: excerpt(reason, MAX_REASON_CHARS) });
}

/** The last message is always new, even when it repeats an earlier one. */
export function declare(declared: Declarations, messages: readonly string[], turn: number, now: number): void {
  const seen = declared.turn === turn ? declared.seen : [];
  const hashes = messages.map((message) => shortHash(message.trim()));
  for (const [index, message] of messages.entries()) {
    if (index === messages.length - 1 || !seen.includes(hashes[index]!)) read(declared, message, now);
  }
  Object.assign(declared, {
    turn,
    seen: [...new Set([...seen, ...hashes.filter((_, index) => hasDeclaration(messages[index]!))])].slice(-MAX_SEEN),
  });
}

/** Notes the protocol lines in a turn's messages, oldest first. */
export function noteDeclarations(session: Session, messages: readonly string[]): void {
  if (!messages.some(hasDeclaration)) return;
  const turn = session.turn.read().startedAt;
  session.ofText(session.own("declarations", emptyDeclarations)).update((declared) =>
    declare(declared, messages, turn, session.now())
  );
}

/** Why the agent has said, in this turn, that it cannot make the checks pass. */
export function blockedReason(session: Session, turn: Turn): string | undefined {
  const { blockedAt, blockedBy } = session.own("declarations", emptyDeclarations).read();
  return blockedAt > 0 && blockedAt >= turn.startedAt ? blockedBy : undefined;
}
