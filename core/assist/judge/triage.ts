// Cutting an accessibility snapshot, an indented tree with a node a line, down to what bears on a question.
import { indentOf } from "../../lib/text.ts";
import type { JudgeRequest, Question } from "./judge.ts";

const KEEP = 0.3;
/** Kept or dropped whole, with all that is under them. */
const WHOLE =
  /^[-\s'"]*(row|cell|gridcell|listitem|button|link|textbox|searchbox|checkbox|radio|combobox|switch|slider|tab|menuitem\w*|option|heading|alert|status)\b/i;

export interface Unit {
  id: string;
  /** Line numbers, from zero. */
  lines: number[];
  /** The lines of the containers around it. */
  around: number[];
}

/** `lines` has no blank one. */
export function unitsOf(lines: readonly string[]): Unit[] {
  const units: Unit[] = [];
  const around: number[] = [];
  for (let at = 0; at < lines.length;) {
    const depth = indentOf(lines[at]!);
    const isInside = (index: number): boolean => index < lines.length && indentOf(lines[index]!) > depth;
    while (around.length > 0 && indentOf(lines[around.at(-1)!]!) >= depth) around.pop();
    if (isInside(at + 1) && !WHOLE.test(lines[at]!)) {
      around.push(at++);
      continue;
    }
    const own = [at++];
    while (isInside(at)) own.push(at++);
    units.push({ id: `u${units.length + 1}`, lines: own, around: [...around] });
  }
  return units;
}

export function triageCase(question: string, lines: readonly string[], units: readonly Unit[]): JudgeRequest {
  const textOf = ({ lines: own, around }: Unit): string =>
    [...around.slice(-1), ...own].map((at) => lines[at]!.trim()).join("\n");
  const about = (id: string): Question => ({
    type: "noul",
    instructions: `The part of the screen in ${id} bears on the question.`,
  });
  return {
    state: { question, ...Object.fromEntries(units.map((unit) => [unit.id, textOf(unit)])) },
    questions: Object.fromEntries(units.map(({ id }) => [id, about(id)])),
  };
}

/** A part that the judge passed over is kept: unknown is not irrelevant. */
export function keptUnits(units: readonly Unit[], answers: Record<string, string | number>): Unit[] {
  return units.filter(({ id }) => Number(answers[id] ?? 1) >= KEEP);
}

export function keptLines(lines: readonly string[], units: readonly Unit[]): string[] {
  const kept = new Set(units.flatMap((unit) => [...unit.around, ...unit.lines]));
  return lines.filter((_, at) => kept.has(at));
}
