// Which later call counts as the route that a refusal advised. An aim names one thing that a call gets done.
import type { ToolCall } from "../session/event.ts";
import type { Analysis, Effect } from "../shell/effects.ts";

const ANY_CALL = "call";

function aimsOfEffect(effect: Effect): string[] {
  if (effect.unreachable) return [];
  if (effect.kind === "read" || effect.kind === "write" || effect.kind === "delete") {
    return [effect.kind, `${effect.kind} ${effect.target.path}`];
  }
  if (effect.kind !== "run") return [effect.kind];
  if (effect.dryRun) return [];
  const [program, ...args] = effect.argv;
  const stashes = program === "git" && effect.subcommand === "stash" &&
    !args.some((arg) => /^(list|show|pop|apply|drop|clear)$/.test(arg));
  return [
    ...args.filter((arg) => /^https?:\/\//.test(arg)).map((url) => `fetch ${url}`),
    ...effect.check ? [`check ${effect.check}`] : [],
    ...stashes ? ["stash"] : [],
    ...program === "env" || program === "printenv" ? ["environment"] : [],
  ];
}

export function aimsOf({ action }: ToolCall, { effects }: Analysis): string[] {
  const own = action.kind === "spawn" ? ["spawn"] : action.kind === "fetch" ? [`fetch ${action.url}`] : [];
  return [...new Set([ANY_CALL, ...own, ...effects.flatMap(aimsOfEffect)])];
}

type Route = (aims: string[]) => string[];

const each = (pattern: RegExp): Route => (aims) => aims.filter((aim) => pattern.test(aim));
/** In `git commit --no-verify && git push`, a later push alone has not got the commit made. */
const first = (pattern: RegExp): Route => (aims) => each(pattern)(aims).slice(0, 1);

const pushes = each(/^push$/);
const publishesText = first(/^(commit|push|pull-request|message|new-branch)$/);
const writesAgain = each(/^write (?!\/dev\/|undefined$)/);

/** From a refused call's aims to those that settle it. A rule that leaves the matter to the user has no entry. */
export const ROUTES: Record<string, Route> = {
  "history-rewrite": pushes,
  "default-branch-rewrite": pushes,
  "unchecked-push": pushes,
  "check-bypass": publishesText,
  "attribution": publishesText,
  "english-identifiers": publishesText,
  "secret-access": each(/^(read (?!undefined$)|environment$)/),
  "work-loss": (aims) => ["commit", "stash", ...each(/^(discard$|delete \/)/)(aims)],
  "unprovable-destruction": () => ["delete"],
  "unprovable-execution": each(/^fetch /),
  "outside-project-destruction": (aims) => aims.includes("delete") ? [] : writesAgain(aims),
  "edit-collision": writesAgain,
  "mask-write": writesAgain,
  "secret-write": (aims) => [...writesAgain(aims), ...each(/^stage$/)(aims)],
  "shortcut": (aims) => [...writesAgain(aims), ...each(/^(check |commit$)/)(aims)],
  "shell-stall": () => [ANY_CALL],
  "unjudged-call": () => [ANY_CALL],
};

export function routeFor(rule: string, call: ToolCall, analysis: Analysis): string[] {
  if (call.action.kind === "spawn") return ["spawn"];
  return Object.hasOwn(ROUTES, rule) ? ROUTES[rule]!(aimsOf(call, analysis)) : [];
}
