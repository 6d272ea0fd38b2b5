import { browserRuns } from "../../../checks/evidence/browser/commands.ts";
import { BROWSER_CHECKS, type BrowserCheck, emptyBrowserLog } from "../../../checks/evidence/browser/log.ts";
import { commandText, directoryOf, gatesOf } from "../../../config/gates.ts";
import { listed } from "../../../lib/text.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import { commandReader } from "../../../shell/analyze.ts";
import type { StopRail, TurnFacts } from "../../stop-rail.ts";
import { changedUi } from "./changes.ts";

const MAX_SEND_BACKS = 2;
/** Sessions whose last pass is compared with the tree. Each comparison starts git. */
const MAX_COMPARED = 3;

const HOW = "open the changed page of the running app with a browser tool (the `inspect-ui` skill says how), " +
  "or run the project's Playwright or Cypress tests with no pipe or `||` after them";

/** Whether a gate has just passed in a browser on this tree. */
async function gatePassed({ results, config, root, world }: TurnFacts): Promise<boolean> {
  const passed = gatesOf(config).filter(({ name }) =>
    results.some(({ check, facts, report }) => check === name && report?.root === root && facts?.exit_code === 0)
  );
  for (const gate of passed) {
    if (gate.kind === "ui") return true;
    const read = await commandReader(world);
    const runs = await browserRuns(read(commandText(gate.command), directoryOf(gate, root)), read);
    if (runs.some(({ kind, masking }) => kind === "test" && !masking)) return true;
  }
  return false;
}

async function isFresh({ tree, at }: BrowserCheck, facts: TurnFacts): Promise<boolean> {
  const since = tree && await facts.since(tree, at);
  return !!since && (await changedUi(since, facts.config)).length === 0;
}

function whyNotEnough(newest: BrowserCheck | undefined): string {
  if (!newest) return "no browser check has been made";
  if (newest.result === "passed") return `\`${newest.command}\` ran before the last change to the UI`;
  return newest.why ? `\`${newest.command}\` does not count: ${newest.why}` : `\`${newest.command}\` failed`;
}

const BUTTON = { "src/Button.tsx": "export const Button = () => <button>Save</button>;\n" };
const scripts = (e2e: string): Record<string, string> => ({ "package.json": JSON.stringify({ scripts: { e2e } }) });

export const uiProof: StopRail = {
  id: "ui-proof",
  summary: "UI files changed, and no [browser check](ui-proof.md) has passed on them.",
  switch: "uiProof.enabled",
  isOn: ({ config }) => config.uiProof.enabled,
  protocol: () => `After your last edit to a component, a template or a style, ${HOW}.`,
  category: "verification",
  readsChanges: true,
  async check(facts) {
    const changed = await changedUi(facts, facts.config);
    // A ui gate that failed has said it already.
    const gateSpeaks = facts.results.some(({ report }) => report?.kind === "ui" && report.outcome === "failed");
    if (changed.length === 0 || gateSpeaks) return undefined;
    if (await gatePassed(facts)) return [];
    const { checks } = facts.shared(BROWSER_CHECKS, emptyBrowserLog).read();
    const passes = checks.filter(({ result }) => result === "passed").reverse();
    for (const pass of passes.filter(({ session }, index) => index < MAX_COMPARED || session === facts.session)) {
      if (await isFresh(pass, facts)) return [];
    }
    const newest = checks.findLast(({ session, at }) => session === facts.session && at >= facts.turnStartedAt());
    const files = listed(changed.map((path) => excerpt(path, 60)), 2);
    return [{
      headline: `this turn changed the UI (${files}), and ${whyNotEnough(newest)}`,
      need: `After your last edit, ${HOW}. Mend what is wrong. If you cannot get a browser, say that you are blocked.`,
      maxSendBacks: MAX_SEND_BACKS,
    }];
  },
  examples: {
    config: { uiProof: { enabled: true } },
    catches: [
      { changes: BUTTON },
      { changes: { "app/site.css": "a { color: red }\n" }, ran: ["npx vitest run", "npx playwright install"] },
      { changes: BUTTON, files: scripts("playwright test || true"), ran: ["npm run e2e"] },
      { changes: { "lib/view.ts": "a\n" }, config: { uiProof: { extraPaths: ["lib"] } } },
    ],
    passes: [
      { changes: BUTTON, ran: ["npx playwright test"] },
      { changes: BUTTON, files: scripts("cypress run"), ran: ["npm run e2e"] },
      { changes: BUTTON, config: { uiProof: { command: "exit 0" } } },
      { changes: BUTTON, config: { uiProof: { exceptPaths: ["src"] } } },
      { changes: BUTTON, says: ["HARNESS_BLOCKED: there is no browser here"] },
      { changes: { "src/api.ts": "a\n", "src/Button.test.tsx": "a\n", "src/Button.stories.tsx": "a\n" } },
    ],
  },
};
