// A task's result in markdown, for a pull request and for the finished plan.
import { asInline, codeSpan } from "../../lib/markdown.ts";
import { counted, listed, printable } from "../../lib/text.ts";
import { redact } from "../../secrets/redact.ts";
import type { GateReport } from "../result.ts";
import type { Review } from "../review/review.ts";
import type { ItemResult } from "./acceptance.ts";
import { changedChecksIn, type Standing, tally } from "./standing.ts";
import type { Task } from "./task.ts";

function inline(text: string): string {
  return printable(asInline(redact(text)));
}

function itemLine({ text, command, status, reason, doubt }: ItemResult): string {
  const name = command === null ? inline(text) : printable(codeSpan(redact(command)));
  const passes = command === null ? "ticked by a person" : doubt ? `passes, but ${doubt}` : "passes";
  const result = status === "pass" ? passes : `${status === "fail" ? "fails" : "no result"} (${inline(reason!)})`;
  return `- [${status === "pass" ? "x" : " "}] ${name}: ${result}`;
}

function gateLine({ gate, outcome, tests, reason }: GateReport): string {
  const detail = reason ?? (tests ? counted(tests, "test") : undefined);
  return `- ${inline(gate)}: ${outcome}${detail ? ` (${inline(detail)})` : ""}`;
}

export function describeTree({ tree, head, time }: Standing): string {
  const when = `${time.slice(0, 16).replace("T", " ")} UTC`;
  if (!tree) return `Checked at ${when}. Without git, that is tied to no tree.`;
  return `Checked at ${when}, on the tree ${codeSpan(tree.slice(0, 12))}${
    head ? `, with ${head.slice(0, 7)} checked out` : ""
  }.`;
}

/** `waived` are the causes over which the user filed it. */
export function resultLines(standing: Standing, review: Review | undefined, waived: readonly string[] = []): string[] {
  const part = (label: string, text: string, items: readonly string[] = []): string[] => [
    `**${label}:**${text && ` ${text}`}`,
    "",
    ...items.length > 0 ? [...items, ""] : [],
  ];
  const { acceptance, gates, strays, doubt, tree } = standing;
  const changed = changedChecksIn(standing).map(({ what }) => `- ${inline(what)}`);
  const noChange = doubt ? `not known (${inline(doubt)}).` : tree ? "none." : "not known.";
  return [
    ...part("Acceptance", `${tally(standing)}.`, acceptance.map(itemLine)),
    ...part("Gates", gates?.length ? "" : "none ran.", gates?.map(gateLine)),
    ...part("Changed checks", changed.length > 0 ? "" : noChange, changed),
    ...strays.length > 0 ? part("Outside its paths", `${inline(listed(strays, 20))}.`) : [],
    ...review ? part("Review", `${inline(review.summary)}.`, review.findings.map((each) => `- ${inline(each)}`)) : [],
    ...waived.length > 0 ? part("Accepted by the user", "", waived.map((each) => `- ${inline(each)}`)) : [],
    describeTree(standing),
  ];
}

export function summaryOf({ title, goal }: Task, result: readonly string[]): string {
  return [`## ${inline(title)}`, "", ...goal === title ? [] : [`**Goal:** ${inline(goal)}`, ""], ...result].join("\n");
}
