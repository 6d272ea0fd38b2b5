import type { Session } from "../../session/session.ts";
import type { Offer } from "../compose.ts";
import { presentUnder } from "../lessons/enforced.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { forPrompt } from "../lessons/search.ts";
import { forSession, type LessonSettings } from "../lessons/select.ts";
import { markShown, shownStore } from "../lessons/shown.ts";
import type { LessonStores } from "../lessons/stores.ts";
import { goesInFile } from "../rules-file.ts";
import type { ContextRequest, ContextSource } from "../source.ts";

function readAll(session: Session, stores: LessonStores): Lesson[] {
  const all = stores.read();
  for (const path of stores.damaged) session.warn(`${path} is damaged. Mend it, or \`tlc lessons\` will set it aside.`);
  if (stores.refused) session.warn(stores.refused);
  return all;
}

function standing({ kind, session, ports, policy }: ContextRequest, settings: LessonSettings): Offer[] {
  const file = settings.syncRulesFile;
  if (!settings.enabled) return [{ name: "lessons", text: "", file }];
  // A resumed session still holds the block, and only a file has to be kept current.
  if (kind === "resume" && !goesInFile(session.host, file)) return [{ name: "lessons", text: "", file }];
  const stores = ports.lessons();
  const { lessons, text } = forSession(readAll(session, stores), settings, presentUnder(policy, stores, session.host));
  if (kind === "resume") return [{ name: "lessons", text, file }];
  // The compaction has lost them, whether or not this block goes out.
  if (kind === "compact" && shownStore(session).read().shown.length > 0) {
    shownStore(session).update((state) => state.shown = []);
  }
  const delivered = (): void => markShown(session, stores, lessons, { afresh: true });
  return [{ name: "lessons", text, file, lessons: lessons.map(({ id }) => id), delivered }];
}

function relevant({ session, ports, policy, prompt = "", offered }: ContextRequest): Offer[] {
  const stores = ports.lessons();
  // A reply to a prompt may hold both blocks, and neither has been delivered when the other is chosen.
  const shown = new Set(offered?.find(({ lessons }) => lessons)?.lessons ?? shownStore(session).read().shown);
  const { lessons, text } = forPrompt(
    readAll(session, stores),
    prompt,
    shown,
    presentUnder(policy, stores, session.host),
  );
  return [{ name: "relevant-lessons", text, delivered: () => markShown(session, stores, lessons) }];
}

export const lessons: ContextSource = (request) => {
  const settings = request.policy.config.intelligence.lessons;
  if (request.kind === "prompt") return settings.enabled ? relevant(request) : [];
  return request.kind === "subagent" ? [] : standing(request, settings);
};
