// Whether a call could change the project's files, and in which worktrees.
import type { ToolCall } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import { worktreeHolding } from "../session/worktrees.ts";
import type { Analysis, Effect, Run } from "../shell/effects.ts";
import { nameOf, onlyReads } from "../shell/mcp/verbs.ts";
import { words } from "../shell/options.ts";
import { workingRuns } from "./evidence/runs.ts";

/** Whatever these write is among the call's effects. Any other program may write anything. */
const READERS =
  `awk basename cmp column date diff dirname du egrep env fd fgrep file find jq nl printenv readlink realpath
  sed sleep stat test [ tree type uname which whoami xargs`;
const GIT_READERS =
  "blame branch cat-file config describe fetch grep ls-files ls-remote ls-tree merge-base reflog remote rev-list shortlog";
const FORGES = /^(gh|glab)$/;
const FORGE_WRITERS = /^(checkout|clone|download|merge|sync)$/;

function mayWrite({ argv: [program = "", ...args], subcommand, dryRun }: Run): boolean {
  if (dryRun) return false;
  if (FORGES.test(program)) return args.slice(0, 4).some((arg) => FORGE_WRITERS.test(arg));
  return program === "git" ? !words(GIT_READERS).includes(subcommand) : !words(READERS).includes(program);
}

/** The steps that could write, each with its place where that is known. */
export function writingSteps(effects: readonly Effect[]): { effect: Effect; place?: string }[] {
  const opaque = new Set<Effect>(workingRuns({ effects: [...effects], gaps: [] }).filter(mayWrite));
  return effects.flatMap((effect) => {
    if (effect.kind !== "write" && effect.kind !== "delete") {
      return opaque.has(effect) ? { effect, place: effect.cwd } : [];
    }
    return effect.target.path?.startsWith("/dev/") ? [] : { effect, place: effect.target.path ?? effect.cwd };
  });
}

/** The roots that a call could write to: the project's own, and those in the repository's other worktrees. */
export function writtenRoots(session: Session, { action }: ToolCall, { effects, gaps }: Analysis): string[] {
  const { root, world: { git }, host } = session;
  // Where a subagent's calls come as this session's, they speak for themselves.
  if (action.kind === "spawn") return host.capabilities.signals.includes("agent-type") ? [] : [root];
  const places = Map.groupBy(writingSteps(effects), ({ effect, place }) => `${effect.kind === "run"} ${place}`);
  const roots = [...places.values()].flatMap(([step]) => {
    const holder = step!.place === undefined ? root : worktreeHolding(step!.place, root, git);
    // A program that runs elsewhere can still write here.
    return holder ?? (step!.effect.kind === "run" ? root : []);
  });
  const isOpaque = gaps.length > 0 || (action.kind === "mcp" && !onlyReads(nameOf(action)));
  return [...new Set([...roots, ...isOpaque ? [root] : []])];
}
