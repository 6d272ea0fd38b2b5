import { HOW_TO_GET_REVIEW } from "../../checks/review/reviewer.ts";
import { type ActiveTask, termsOf } from "../../checks/task/task.ts";
import { relative } from "../../lib/paths.ts";
import { listed, shortHash } from "../../lib/text.ts";
import { asWord, quoteRepository } from "../../session/repository-text.ts";
import { type ContextSource, isSessionStart } from "../source.ts";

const PHASE_NOTES = {
  discovery: "discovery. Read only, and run `tlc task phase implementation` before you write.",
  implementation: "implementation.",
  verification: "verification. You are sent back until the acceptance passes.",
};

/** Within a prompt's budget. The plan has the rest. */
function taskText(task: ActiveTask, root: string): string {
  const { title, goal, phase, paths, acceptance, review, state, next } = task;
  const items = acceptance.map(({ text, command }) => command ?? `for a person: ${text}`);
  return [
    `tlc: this worktree's task is in ${asWord(relative(root, task.file))}, which you may read but not edit.`,
    `Task: ${quoteRepository(title, 160)}`,
    goal !== title && `Goal: ${quoteRepository(goal, 600)}`,
    `Phase: ${PHASE_NOTES[phase]}`,
    paths.length > 0 && `Change files only in: ${listed(paths.map(asWord), 8)}`,
    items.length > 0 && `Acceptance, which tlc runs itself: ${quoteRepository(items.join(" ;; "), 600)}`,
    state && `State: ${quoteRepository(state, 400)}`,
    next && `Next: ${quoteRepository(next, 400)}`,
    review && `It needs a review. ${HOW_TO_GET_REVIEW}`,
    'Before you stop, keep notes for the next session with `tlc task note --state "…" --next "…"`. ' +
    "When the work is complete, run `tlc task done`.",
  ].filter(Boolean).join("\n");
}

/** At a session's start, and at a prompt if the user has started or changed a task since. */
export const task: ContextSource = (request) => {
  const { kind, session, policy: { task } } = request;
  if (!task || kind === "subagent") return [];
  const told = session.own("task", () => ({ terms: "" }));
  const terms = shortHash(task.id + termsOf(task));
  if (!isSessionStart(request) && told.read().terms === terms) return [];
  const mayBeLost = session.event.kind === "session-start" && !session.host.capabilities.reliableContext;
  const delivered = (): unknown => told.update((stored) => stored.terms = mayBeLost ? "" : terms);
  return [{ name: "task", text: taskText(task, session.root), delivered }];
};
