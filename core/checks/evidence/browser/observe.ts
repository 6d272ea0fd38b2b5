// What one finished call shows of the app in a browser.
import type { Config } from "../../../config/schema.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import type { ToolCall, ToolResult } from "../../../session/event.ts";
import type { Analysis, Effect, ReadCommand, Run } from "../../../shell/effects.ts";
import { plainOutput } from "../../findings/plain.ts";
import { coveredBy, identity, type NamedCheck } from "../named.ts";
import { type Observation, observe } from "../observe.ts";
import { workingRuns } from "../runs.ts";
import { type BrowserRun, browserRuns, isPlaywright } from "./commands.ts";
import { pageIn } from "./page.ts";
import { addressOf, isBrowserTool, isError, looksAtPage } from "./tools.ts";

/** What an agent runs after a look, to read it or to tidy up. */
const AFTER_LOOK = /^(tlc|sleep|kill|wait)$/;

export interface BrowserObservation {
  /** Absent if the call only moved the browser. */
  check?: Pick<Observation, "command" | "result" | "why">;
  /** Set where the check is worth only as much as the page that was open. */
  isLook: boolean;
  /** The page that the call left open, where it says. */
  page?: string;
}

export function observeTool(
  call: ToolCall,
  result: ToolResult,
  failed: boolean,
  { uiProof }: Config,
): BrowserObservation | undefined {
  const isExtra = uiProof.extraTools.includes(call.tool);
  if (!isExtra && !isBrowserTool(call)) return undefined;
  const hasFailed = failed || isError(result);
  const looks = isExtra || looksAtPage(call);
  return {
    check: looks ? { command: excerpt(call.tool, 120), result: hasFailed ? "failed" : "passed" } : undefined,
    isLook: true,
    page: pageIn(result.output) ?? (looks && !hasFailed ? addressOf(call) : undefined),
  };
}

/** Playwright and Cypress end with zero when every test was skipped. */
function skippedAll(output: string): boolean {
  const text = plainOutput(output);
  if (/^ {2}\d+ (passed|flaky)\b|│ Passing: +[1-9]/m.test(text)) return false;
  return /^ {2}\d+ skipped\b|│ Passing: +0/m.test(text);
}

/** The call as a check that starts at its first use of a browser. `isShown` says that the output proves a look. */
function fromFirst({ effects }: Analysis, uses: readonly BrowserRun[], isShown: boolean): Analysis {
  const first = effects.indexOf(uses[0]!.run);
  const marked = (effect: Effect, at: number): Effect => {
    if (effect.kind !== "run") return effect;
    if (at < first) return { ...effect, check: undefined };
    if (isShown && (isPlaywright(effect) || AFTER_LOOK.test(effect.argv[0] ?? ""))) {
      return { ...effect, check: "test", masking: undefined };
    }
    const own = uses.filter(({ run }) => run === effect);
    if (own.length === 0) return isPlaywright(effect) ? { ...effect, check: "test" } : effect;
    return { ...effect, check: "test", masking: effect.masking ?? own.find(({ masking }) => masking)?.masking };
  };
  return { effects: effects.map(marked), gaps: [] };
}

/** `gate` is the project's ui gate, whose command counts whatever it runs. */
export async function observeCommand(
  analysis: Analysis,
  result: ToolResult,
  root: string,
  gate: NamedCheck | undefined,
  read: ReadCommand,
): Promise<BrowserObservation | undefined> {
  const runs = workingRuns(analysis);
  const ofGate = coveredBy(runs, gate ? [gate] : []).flatMap((covered) => covered.runs.map(identity));
  const order = (run: Run): number => runs.indexOf(run);
  const uses = [
    ...await browserRuns(analysis, read),
    ...runs.filter((run) => ofGate.includes(identity(run))).map((run): BrowserRun => ({ run, kind: "test" })),
  ].sort((a, b) => order(a.run) - order(b.run));
  if (uses.length === 0) return undefined;

  const isLook = uses.every(({ kind }) => kind === "look");
  const shown = isLook ? pageIn(result.output) : undefined;
  const ending = shown && !isError(result) ? { ...result, exitCode: 0 } : result;
  const seen = observe(fromFirst(analysis, uses, shown !== undefined), ending, root, []);
  if (!seen) return undefined;
  const isEmpty = !isLook && seen.result === "passed" && skippedAll(result.output);
  const given = uses.flatMap(({ run }) => run.argv).findLast((word) => /^(https?|file|about):/.test(word));
  return {
    check: {
      command: seen.command,
      result: isEmpty ? "unknown" : seen.result,
      why: isEmpty ? "it ran no tests" : seen.why,
    },
    isLook,
    page: shown ?? (isLook && seen.result === "passed" ? given : undefined),
  };
}
