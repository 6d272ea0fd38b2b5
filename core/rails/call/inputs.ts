// The text that a command is given, read only when a rail asks for it.
import type { Effect, Input, Message } from "../../shell/effects.ts";
import type { Tag } from "../tags.ts";
import type { CallFacts } from "../tool-rail.ts";

type Facts = Pick<CallFacts, "analysis" | "world">;

export const MESSAGE_TAGS: Tag[] = ["effect:commit", "effect:pull-request", "effect:message"];

/** What the input holds at that step, once the earlier steps of the call have run. */
export function inputText(input: Input, step: Effect, { analysis: { effects }, world }: Facts): string {
  if (typeof input === "string") return input;
  let text = world.files.text?.(input.path) ?? world.files.head(input.path) ?? "";
  for (const effect of effects.slice(0, effects.indexOf(step))) {
    if (effect.kind !== "write" || effect.target.path !== input.path || effect.mode === "permissions") continue;
    text = (effect.mode === "append" ? text : "") + (effect.content ?? "");
  }
  return text;
}

export function messageTexts(facts: Facts): { kind: Message["kind"]; text: string }[] {
  return facts.analysis.effects.flatMap((effect) =>
    ("messages" in effect ? effect.messages : []).map(({ kind, paragraphs }) => ({
      kind,
      text: paragraphs.map((input) => inputText(input, effect, facts)).join("\n\n"),
    }))
  );
}
