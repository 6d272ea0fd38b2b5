import {
  type Author,
  authoredFields,
  authoredId,
  type Draft,
  isOperators,
} from "../../../core/context/lessons/authored.ts";
import { newRecord, parseRef, readLesson, readLessons, type Ref } from "../../../core/context/lessons/lesson.ts";
import { lessonLines, splitEnforcer } from "../../../core/context/lessons/lines.ts";
import { MAX_INSTRUCTION, MAX_NOTE, renderLesson, tidy } from "../../../core/context/lessons/render.ts";
import type { StoredTier } from "../../../core/context/lessons/stores.ts";
import { isProjectPath, stalenessOf } from "../../../core/context/lessons/validity.ts";
import { isAbsolute, isBelow, relative, resolve } from "../../../core/lib/paths.ts";
import { nearest } from "../../../core/lib/suggest.ts";
import { counted, listed, messageOf } from "../../../core/lib/text.ts";
import { enforcersFor } from "../../../core/policy/enforcers.ts";
import { readText } from "../../../platform/os/files.ts";
import { currentDirectory } from "../../../platform/os/system.ts";
import { CommandError, UsageError } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";
import { authorOf, refuseAgent } from "./author.ts";
import { afterChange, type LessonsContext, noteIfOff, readAll, report } from "./context.ts";
import { describe } from "./read.ts";

const MAX_LIST = 16;
const MAX_GATE = 60;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:T[\d:.]{5,18}(?:Z|[+-]\d\d:\d\d)?)?$/;

function textOf(what: string, given: unknown, limit: number): string | undefined {
  if (typeof given !== "string") return undefined;
  const text = tidy(given, limit + 1);
  if (text.length > limit) throw new UsageError(`${what} is longer than ${limit} characters. Shorten it.`);
  if (text === "") throw new UsageError(`${what} needs a value.`);
  return text;
}

function untilOf({ flags: { until }, stores }: LessonsContext): string | undefined {
  if (typeof until !== "string") return undefined;
  const day = until.slice(0, 10);
  // The 31st of a short month would parse, as a day of the next.
  if (!ISO_DATE.test(until) || Number.isNaN(Date.parse(until)) || !new Date(day).toISOString().startsWith(day)) {
    throw new UsageError(`--until "${until}" is not a date. Write it as 2031-01-31 or 2031-01-31T18:00:00Z.`);
  }
  if (Date.parse(until) <= stores.present.now) throw new UsageError(`--until ${until} has passed. Give a later date.`);
  return until;
}

function refOf({ project: { root } }: LessonsContext, given: string): Ref {
  const { path, symbol } = parseRef(textOf("--ref", given, MAX_NOTE)!.replace(/^\.\//, ""));
  const inProject = isAbsolute(path) && isBelow(root, path) ? relative(root, path) : path;
  if (!isProjectPath(inProject)) {
    throw new UsageError(`--ref ${given} is not in the project. Give a path from its root.`);
  }
  return { path: inProject, symbol };
}

/** What is wrong with the id of a rule, if anything. */
function enforcerFlaw({ policy }: LessonsContext, given: string | undefined): string | undefined {
  const ids = enforcersFor(policy).map(({ id }) => id);
  if (given === undefined || ids.includes(given)) return undefined;
  return `there is no rule "${tidy(given, MAX_GATE)}" to enforce it. Did you mean "${nearest(given, ids)}"?`;
}

function draftOf(context: LessonsContext, line: string): Draft {
  const { text, enforcer: inText } = splitEnforcer(line);
  const enforcer = textOf("--enforced-by", context.flags["enforced-by"], MAX_NOTE) ?? inText;
  const flaw = enforcerFlaw(context, enforcer);
  if (flaw) throw new UsageError(flaw);
  const { flags, lists: { ref = [], tokens = [] } } = context;
  const words = tokens.flatMap((list) => list.split(",")).map((word) => tidy(word, 40).toLowerCase()).filter(Boolean);
  if (Math.max(words.length, ref.length) > MAX_LIST) throw new UsageError(`give at most ${MAX_LIST} tokens or refs.`);
  return {
    instruction: textOf("the lesson", text, MAX_INSTRUCTION)!,
    gate: textOf("--gate", flags.gate, MAX_GATE),
    avoid: textOf("--avoid", flags.avoid, MAX_NOTE),
    prefer: textOf("--prefer", flags.prefer, MAX_NOTE),
    tokens: [...new Set(words)],
    refs: ref.map((given) => refOf(context, given)),
    until: untilOf(context),
    pinned: flags.pin === true,
    enforcer,
  };
}

function tierFor({ flags }: LessonsContext, author: Author): StoredTier {
  if (flags.global || flags.pin) refuseAgent(author, flags.global ? "--global" : "--pin");
  return flags.global ? "global" : "project";
}

export async function add(context: LessonsContext, text: string): Promise<void> {
  const { stores } = context;
  const author = authorOf(context);
  const tier = tierFor(context, author);
  const draft = draftOf(context, text);
  const id = await authoredId(draft.instruction);
  const time = new Date(stores.present.now).toISOString();
  // A project lesson would hide a global one of the same text.
  const visible = readAll(context).find((lesson) => lesson.id === id);
  const { lesson, updated } = stores.update(tier, (records) => {
    const old = readLessons(records, tier).find((each) => each.id === id);
    if (author.isAgent && [old, visible].some((each) => each && isOperators(each))) {
      throw new CommandError(`the user has written that lesson already (${id}), so it stays as it is.`);
    }
    const stored = old?.stored ?? newRecord(id, { tier }, time);
    Object.assign(stored, authoredFields(draft, author, old), { lastSeenAt: time, updatedAt: time });
    if (!old) records.push(stored);
    return { lesson: readLesson(stored, tier)!, updated: old !== undefined };
  });
  await afterChange(context);
  const stale = stalenessOf(lesson, stores.present);
  if (stale) warn(`it is withheld here until its refs resolve (${stale}). A ref starts at the project's root.`);
  if (context.present.enforced?.includes(draft.enforcer!)) warn(`it is withheld while ${draft.enforcer} is on.`);
  noteIfOff(context);
  report(context, describe(context, lesson), [`${updated ? "Updated" : "Added"} ${id}.`, renderLesson(lesson)]);
}

function readLines(file: string): ReturnType<typeof lessonLines> {
  let text: string | undefined;
  try {
    text = readText(resolve(currentDirectory(), file));
  } catch (error) {
    throw new CommandError(`cannot read ${file}: ${messageOf(error)}. Name a text file with one lesson a line.`);
  }
  if (text === undefined) throw new CommandError(`there is no file ${file}. Name a text file with one lesson a line.`);
  if (/[\0\ufffd]/.test(text)) throw new CommandError(`${file} is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  if (/^(?:\{|\[\s*[{"])/.test(text.trimStart())) {
    throw new CommandError(`${file} is JSON, not one lesson a line. A store belongs where \`tlc lessons path\` says.`);
  }
  const lines = lessonLines(text);
  if (lines.length === 0) throw new CommandError(`${file} holds no lessons. Put one on each line.`);
  return lines;
}

export async function importFile(context: LessonsContext, file: string): Promise<void> {
  const { stores } = context;
  const author = authorOf(context);
  const tier = tierFor(context, author);
  const gate = textOf("--gate", context.flags.gate, MAX_GATE);
  const lines = await Promise.all(
    readLines(file).map(async ({ line, text: whole }) => {
      const { text, enforcer: named } = splitEnforcer(whole);
      const enforcer = named && tidy(named, MAX_NOTE);
      const instruction = tidy(text, MAX_INSTRUCTION);
      return { line, instruction, enforcer, id: await authoredId(instruction), cut: text.length > MAX_INSTRUCTION };
    }),
  );
  const time = new Date(stores.present.now).toISOString();
  const elsewhere = tier === "project" ? readAll(context).filter(({ foreign }) => !foreign) : [];
  const added = stores.update(tier, (records) => {
    const known = new Set(readLessons(records, tier).concat(elsewhere).map(({ id }) => id));
    return lines.flatMap(({ id, instruction, enforcer }) => {
      if (known.has(id) || instruction === "") return [];
      known.add(id);
      records.push(newRecord(id, { tier, ...authoredFields({ instruction, gate, enforcer }, author) }, time));
      return { id, instruction };
    });
  });
  await afterChange(context);
  for (const { line, enforcer } of lines.filter(({ enforcer }) => enforcerFlaw(context, enforcer)).slice(0, MAX_LIST)) {
    warn(`line ${line} will be shown, since ${enforcerFlaw(context, enforcer)}`);
  }
  const cut = lines.filter((line) => line.cut).map(({ line }) => `line ${line}`);
  if (cut.length > 0) warn(`cut to ${MAX_INSTRUCTION} characters: ${listed(cut)}.`);
  noteIfOff(context);
  const known = lines.length - added.length;
  const rest = known > 0 ? `, and left ${known} that it had already` : "";
  report(context, { tier, added, known }, `Added ${counted(added.length, "lesson")} to the ${tier} tier${rest}.`);
}
