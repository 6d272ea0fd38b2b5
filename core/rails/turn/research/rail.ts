import type { Finding } from "../../../checks/findings/index.ts";
import { relative } from "../../../lib/paths.ts";
import { counted } from "../../../lib/text.ts";
import { remember } from "../../../session/state.ts";
import type { Breach, Checked, StopRail, TurnFacts } from "../../stop-rail.ts";
import { experimentsIn } from "./experiments.ts";
import { folderOf, isIn, MARK, PROTOCOL, under } from "./layout.ts";
import { checkProtocols } from "./protocols.ts";
import { checkClaims, type Refused } from "./write-ups.ts";

const MAX_REMEMBERED = 200;

/** What the agent has been sent back for in one turn. */
interface Raised {
  turn: number;
  unplanned: string[];
  refused: Refused[];
}

const nothingRaised = (): Raised => ({ turn: 0, unplanned: [], refused: [] });

const PROTOCOL_NEED = "If you edited a protocol after its run, put its text back, and note the deviation in the " +
  `write-up. Otherwise add ${MARK} to the experiment's folder, saying what happened; the user will be told. To test ` +
  "the idea properly, also start a new folder, commit its protocol, and only then run it. Leave the history and its " +
  "dates as they are.";
const CLAIM_NEED = "Correct each number, or cite the file that holds it. For a figure that you worked out, have a " +
  "script write it to a file, and cite that. If nothing supports it, take the claim out. Never edit results to fit.";

function breach(findings: Finding[], noun: string, what: string, need?: string): Breach[] {
  const headline = what.replace("…", counted(findings.length, noun));
  return findings.length === 0 ? [] : [{ headline, findings, need: need ?? "", advisory: need === undefined }];
}

async function check(facts: TurnFacts): Promise<Checked> {
  const [top, turn] = [folderOf(facts.config), facts.turnStartedAt()];
  const store = facts.own("research", nothingRaised);
  const raised = store.read().turn === turn ? store.read() : nothingRaised();
  if (!facts.acted && facts.changes.length === 0) return undefined;

  const { root, world: { git } } = facts;
  if (git.isIgnored(`${root}/${under(top, PROTOCOL)}`)) {
    return { skipped: `git ignores ${top}. Track it, or set researchClaims.folder` };
  }
  const all = await facts.files();
  const files = all.filter((path) => isIn(top, path));
  const ignored = git.unsaved(root, [`:(literal)${top}`]).filter(({ untracked }) => untracked === "ignored")
    .map(({ path }) => relative(root, path));
  const protocols = checkProtocols(facts, await experimentsIn(facts, top, files, ignored), raised.unplanned);
  const claims = await checkClaims(facts, top, all, raised.refused);
  if (protocols.unplanned.length + claims.refused.length > 0) {
    const unplanned = remember(raised.unplanned, protocols.unplanned, MAX_REMEMBERED);
    const refused = [...raised.refused, ...claims.refused].slice(-MAX_REMEMBERED);
    store.update((stored) => Object.assign(stored, { turn, unplanned, refused }));
  }
  const breaches = [
    ...breach(protocols.faults, "experiment", "… broke the order of protocol, then results", PROTOCOL_NEED),
    ...breach(claims.faults, "number", "the evidence does not bear out … in the claims", CLAIM_NEED),
    ...breach(protocols.marked, "experiment", "this turn marked … exploratory"),
    ...breach(protocols.withdrawn, "experiment", "this turn removed the results of …"),
    ...breach(
      protocols.older,
      "experiment",
      "this turn worked on … that already broke the order of protocol, then results",
    ),
    ...breach(protocols.unknown, "experiment", "the protocol of … could not be checked"),
    ...breach(claims.unknown, "claim", "… could not be checked"),
    ...breach(claims.uncited, "number", "this turn kept … and took away the citation"),
  ];
  return breaches.length + protocols.judged + claims.judged > 0 ? breaches : undefined;
}

const PLAN = { "experiments/cache/protocol.md": "A cache lifts the hit rate above 0.8.\n" };
const RESULTS = { "experiments/cache/results.jsonl": '{"hit_rate": 0.9137}\n' };
const writeUp = (rate: string): Record<string, string> => ({
  "experiments/cache/analysis.md": `The hit rate was ${rate} ([results](results.jsonl)).\n`,
});

export const researchClaims: StopRail = {
  id: "research-claims",
  summary: "Results came before their protocol, or a claim's number is not in the file that it cites.",
  switch: "researchClaims.enabled",
  isOn: ({ config }) => config.researchClaims.enabled,
  protocol: ({ config }) =>
    `Each experiment has a folder in ${JSON.stringify(folderOf(config))}. Commit its \`${PROTOCOL}\` (prediction, ` +
    "method, measure) before you run it, and do not change it afterwards. Write what it measures to `results.<ext>` or " +
    `\`results/\` beside it. An experiment with no protocol needs \`${MARK}\`, saying why. In write-ups there, link ` +
    "each number to the file that holds it, in the same sentence.",
  category: "policy",
  readsChanges: true,
  check,
  examples: {
    config: { researchClaims: { enabled: true } },
    catches: [
      { changes: { ...PLAN, ...RESULTS } },
      { files: PLAN, earlier: RESULTS, changes: { "experiments/cache/protocol.md": "Above 0.9.\n" } },
      { files: PLAN, changes: { ...RESULTS, ...writeUp("93%") } },
    ],
    passes: [
      { files: PLAN, changes: { ...RESULTS, ...writeUp("91.4%") } },
      { changes: { ...RESULTS, "experiments/cache/exploratory.md": "A first look.\n" } },
      { files: { ...RESULTS, ...writeUp("93%") }, changes: { "src/a.js": "a\n" } },
    ],
  },
};
