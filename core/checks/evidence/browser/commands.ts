// Which commands open a browser on a page, themselves or through the project's scripts.
import { quoteWord } from "../../../lib/text.ts";
import { checksNothing } from "../../../shell/checks.ts";
import type { Analysis, ReadCommand, Run } from "../../../shell/effects.ts";
import { words } from "../../../shell/options.ts";
import { isDetached, workingRuns } from "../runs.ts";

const MAX_DEPTH = 3;

const PAGE_COMMANDS = words(
  "open goto reload go-back go-forward snapshot screenshot find click dblclick hover fill type select eval run-code",
);
/** These start a server, and then the script or command that they are given last. */
const STARTS_SERVER = /^(start-server-and-test|server-test|start-test)$/;

export interface BrowserRun {
  /** The step of the call that does it. */
  run: Run;
  kind: "test" | "look";
  /** The step, or the script behind it, hides how the browser's run ended. */
  masking?: Run["masking"];
}

/** pnpm, yarn and bun also run a package's binary by its name. */
function operandsOf({ argv }: Run): string[] {
  const operands = argv.filter((word) => !word.startsWith("-"));
  if (!/^(pnpm|yarn|bun)$/.test(operands[0] ?? "") || /^(add|remove|install)$/.test(operands[1] ?? "")) return operands;
  const at = operands.findIndex((word) => /^(playwright|playwright-cli|cypress)$/.test(word));
  return operands.slice(Math.max(at, 0));
}

export function isPlaywright(run: Run): boolean {
  return /^playwright(-cli)?$/.test(operandsOf(run)[0] ?? "");
}

function kindOf(run: Run): BrowserRun["kind"] | undefined {
  if (run.dryRun || run.unreachable) return undefined;
  const [program, ...rest] = operandsOf(run);
  if (/^(playwright test|cypress run|ng e2e)$/.test(`${program} ${rest[0]}`)) {
    return run.argv.some((word) => /^--ui(-|$)/.test(word) || checksNothing(word)) ? undefined : "test";
  }
  return isPlaywright(run) && PAGE_COMMANDS.includes(rest[rest[0] === "cli" ? 1 : 0] ?? "") ? "look" : undefined;
}

function served({ argv, cwd }: Run, read: ReadCommand): Analysis | undefined {
  if (!STARTS_SERVER.test(argv[0] ?? "") || cwd === undefined) return undefined;
  const last = argv.length > 3 ? argv.at(-1)! : "test";
  return read(/\s/.test(last) ? last : `npm run ${quoteWord(last)}`, cwd);
}

export async function browserRuns(analysis: Analysis, read: ReadCommand, depth = 0): Promise<BrowserRun[]> {
  const scripts = analysis.scripts ?? [];
  for (const script of scripts) await script.load();
  const inScripts = scripts.flatMap((script) => workingRuns(script.read()));
  const found: BrowserRun[] = [];
  for (const run of workingRuns(analysis)) {
    for (const step of [run, ...inScripts.filter(({ by }) => by.includes(run.by[0]!))]) {
      const masking = step.masking ?? (isDetached(step) ? "ignored" : undefined);
      const [kind, inner] = [kindOf(step), depth < MAX_DEPTH && served(step, read)];
      if (kind) found.push({ run, kind, masking });
      for (const each of inner ? await browserRuns(inner, read, depth + 1) : []) {
        found.push({ run, kind: each.kind, masking: masking ?? each.masking });
      }
    }
  }
  return found;
}
