import { asWritten } from "../../../core/config/aliases.ts";
import { originAt } from "../../../core/config/keys.ts";
import { loosenings } from "../../../core/config/loosenings.ts";
import { counted } from "../../../core/lib/text.ts";
import { compilePolicy } from "../../../core/policy/policy.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { sourceName } from "../../kit/settings.ts";
import type { Section } from "./section.ts";

export const trust: Section = (subject) => {
  const { machine, project, resolved } = subject;
  const fromDefaults = loosenings(compilePolicy([]), asWritten(resolved));
  // A project may also loosen what the machine config has tightened.
  const fromProject = resolved.trusted.filter(({ key, gate }) =>
    !gate && !fromDefaults.some((other) => other.key === key)
  );
  const loosened = [...fromDefaults, ...fromProject].map(({ key, effect }) => ({
    key,
    effect: excerpt(effect, 400),
    file: originAt(resolved.origins, key) ?? null,
  }));
  const waiting = resolved.waiting.map(({ key, effect }) => ({ key, effect: excerpt(effect, 400) }));
  const line = {
    label: "loosened",
    text: loosened.length > 0 ? counted(loosened.length, "setting") : "nothing",
    notes: loosened.map(({ key, effect, file }) =>
      `${effect} (${key}${file ? `, from ${sourceName(file, project, machine)}` : ""})`
    ),
    // The gates have a line of their own.
    warnings: waiting.filter((_, index) => !resolved.waiting[index]!.gate)
      .map(({ effect }) => `not obeyed until \`tlc trust\`: the project's config ${effect}.`),
  };
  const isQuiet = !subject.all && line.notes.length + line.warnings.length === 0;
  return { data: { loosened, waiting }, lines: isQuiet ? [] : [line] };
};
