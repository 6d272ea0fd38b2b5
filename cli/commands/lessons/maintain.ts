import { COUNTERS } from "../../../core/context/lessons/credit.ts";
import { removeRecords } from "../../../core/context/lessons/garden.ts";
import { type Lesson, readLessons } from "../../../core/context/lessons/lesson.ts";
import { rulesFileOf } from "../../../core/context/rules-file.ts";
import { kindOf } from "../../../platform/os/files.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { CommandError } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { warn } from "../../kit/progress.ts";
import { authorOf, refuseAgent } from "./author.ts";
import { afterChange, findLesson, type LessonsContext, noteIfOff, readAll, report } from "./context.ts";

export async function promote(context: LessonsContext, given: string): Promise<void> {
  refuseAgent(authorOf(context), "promote");
  const { id, tier, stored, foreign, pinned } = findLesson(readAll(context), given);
  if (tier !== "project") throw new CommandError(`${id} is a ${tier} lesson, which every project has already.`);
  const updatedAt = new Date(context.stores.present.now).toISOString();
  context.stores.update("global", (records) => {
    const old = readLessons(records, "global").find((lesson) => lesson.id === id);
    const copy = { ...stored, tier: "global", status: "active", updatedAt, staleReason: undefined };
    // How it did in one project says nothing of the others.
    const counts = COUNTERS.map((counter) => [counter, old?.stored[counter] ?? 0]);
    // Chosen by the operator, it no longer fades. A stranger's text stays data.
    const standing = {
      source: "manual",
      pinned: pinned || old?.pinned === true,
      untrusted: foreign || stored.untrusted,
    };
    const record = Object.assign(old?.stored ?? {}, copy, Object.fromEntries(counts), standing);
    if (!old) records.push(record);
  });
  await afterChange(context);
  report(context, { id, tier: "global" }, `Copied ${id} to the global tier.`);
}

export async function remove(context: LessonsContext, given: string): Promise<void> {
  const { stores, flags } = context;
  refuseAgent(authorOf(context), "remove");
  const among = flags.global ? stores.update("global", (records) => readLessons(records, "global")) : readAll(context);
  const { id, tier, foreign } = findLesson(among, given);
  if (tier === "core") throw new CommandError(`${id} is built in, and cannot be removed.`);
  if (foreign) {
    throw new CommandError(`${id} is in the repository's own .tlc/harness/state/lessons.json. Edit that file.`);
  }
  const isIt = (lesson: Lesson): boolean => lesson.id === id;
  stores.update(tier, (records) => removeRecords(records, readLessons(records, tier).filter(isIt)));
  await afterChange(context);
  const left = stores.read().find(isIt);
  if (left) warn(`the ${left.tier} tier still has a lesson with that id.`);
  report(context, { id, tier }, `Removed ${id} from the ${tier} tier.`);
}

export async function garden(context: LessonsContext): Promise<void> {
  const changes = context.stores.garden(context.settings);
  await afterChange(context);
  const lines = changes.map(({ id, tier, change }) => `${change}: ${id} (${tier})`);
  report(context, { changes }, lines.length > 0 ? lines : "Nothing needed tending.");
}

export async function syncRules(context: LessonsContext): Promise<void> {
  await afterChange(context);
  noteIfOff(context);
  const files = PROVIDERS.flatMap((provider) => rulesFileOf(provider, context.project.root, "lessons") ?? []).filter(
    kindOf,
  );
  const lines = files.map((file) => `Lessons are in ${shortPath(file, context.machine)}.`);
  report(context, { files }, lines.length > 0 ? lines : "No host here needs a file of lessons now.");
}
