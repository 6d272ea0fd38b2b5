import { evaluate } from "./core/events/evaluate.ts";
import type { JsonObject } from "./core/lib/json.ts";
import { resolve } from "./core/lib/paths.ts";
import { excerpt } from "./core/secrets/excerpt.ts";
import type { Objection } from "./core/session/verdict.ts";
import { draftSession, evaluateCommand } from "./platform/events/command-session.ts";
import { currentDirectory, thisMachine } from "./platform/os/system.ts";
import { projectFor } from "./platform/session/project.ts";
import { providerNamed, PROVIDERS } from "./providers/registry.ts";

/**
 * tlc's judgement, for other programs. Whatever is exported here is kept in every later release.
 *
 * @module
 */
import { loadPolicy as policyOf } from "./platform/policy/policy.ts";

// These shapes are kept in every later release, so none of the inner types shows through.

/** What tlc would say to a call. `pass` is no objection, and not permission. */
export type Judgement =
  | { verdict: "pass" }
  | { verdict: "deny" | "ask"; rule: string; reason: string; instead: string };

/** The policy that a new session would obey. */
export interface LoadedPolicy {
  /** The project's root directory. */
  root: string;
  /** Every config key, with defaults filled in. */
  config: Record<string, unknown>;
  /** The file that set each dotted key. A key that is absent has its default. */
  origins: Record<string, string>;
  /** What is wrong in the config and rule files, a sentence each. */
  problems: string[];
}

function asJudgement(objection: Objection | undefined): Judgement {
  if (!objection) return { verdict: "pass" };
  const { verdict, rule, seen, instead } = objection;
  return { verdict, rule, reason: excerpt(seen, 400), instead };
}

/**
 * Judges a shell command by the policy of the project that `cwd` is in. It runs and records nothing.
 *
 * ```ts
 * import { judgeCommand } from "@tlc/harness";
 * import { assertObjectMatch } from "@std/assert";
 *
 * assertObjectMatch(await judgeCommand("git push --force"), { verdict: "deny", rule: "history-rewrite" });
 * assertObjectMatch(await judgeCommand("echo 'git push --force'"), { verdict: "pass" });
 * ```
 */
export async function judgeCommand(
  command: string,
  { cwd = ".", shell = "bash" }: { cwd?: string; shell?: "bash" | "powershell" } = {},
): Promise<Judgement> {
  return asJudgement((await evaluateCommand(command, cwd, shell)).verdict);
}

/**
 * Judges the payload that a host sends before a tool call. Any other event passes. It records nothing, and throws for a
 * host or a payload that it does not know.
 *
 * ```ts
 * import { judgeEvent } from "@tlc/harness";
 * import { assertObjectMatch } from "@std/assert";
 *
 * const payload = { hook_event_name: "PreToolUse", tool_name: "Read", tool_input: { file_path: "~/.ssh/id_rsa" } };
 * assertObjectMatch(await judgeEvent("claude", payload), { verdict: "deny", rule: "secret-access" });
 * ```
 */
export async function judgeEvent(host: string, payload: Record<string, unknown>): Promise<Judgement> {
  const provider = providerNamed(host);
  if (!provider) throw new Error(`no host "${host}". The hosts are ${PROVIDERS.map(({ name }) => name).join(", ")}.`);
  const machine = thisMachine();
  // As if no other entry would see it, so that a call which a host shows twice is judged in either form.
  const decoded = (await provider.decoder()).decode(payload as JsonObject, machine, {
    handler: "tool-before",
    borrowed: true,
    linesOf: () => [],
  });
  if ("fault" in decoded) throw new Error(decoded.fault);
  if ("ignored" in decoded || decoded.event.kind !== "tool-before") return { verdict: "pass" };
  const draft = draftSession(decoded.event, provider, machine);
  return asJudgement((await evaluate(draft.session, draft, decoded.event)).verdict);
}

/**
 * Loads the policy of the project that a directory is in.
 *
 * ```ts
 * import { loadPolicy } from "@tlc/harness";
 * import { assertEquals } from "@std/assert";
 *
 * const { config, problems } = loadPolicy(Deno.makeTempDirSync());
 * assertEquals([config.mode, problems], ["solo", []]);
 * ```
 */
export function loadPolicy(directory = "."): LoadedPolicy {
  const machine = thisMachine();
  const project = projectFor(resolve(currentDirectory(), directory), machine);
  const { config, origins, problems } = policyOf(project, machine);
  return { root: project.root, config, origins, problems };
}
