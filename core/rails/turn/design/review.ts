// Holds a turn's added values to the contract. Loaded only when the rail has a file to read.
import type { Finding } from "../../../checks/findings/index.ts";
import { counted, listed } from "../../../lib/text.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import type { Breach, Checked, TurnFacts } from "../../stop-rail.ts";
import { isAuthoredPath, isGenerated } from "../authored.ts";
import { revisionsOf } from "../revisions.ts";
import { addedUses, type Use, usesIn } from "./added.ts";
import { Contract } from "./contract.ts";
import { namesAdded, selfServing } from "./new-tokens.ts";
import { formatOf, isChecked, mayHoldTokens } from "./paths.ts";
import { readSources, type SourceFile } from "./sources.ts";
import type { Token } from "./tokens.ts";
import type { Kind } from "./values.ts";

/** The search for the nearest token reads every token, so only this many values are listed. */
const MAX_LISTED = 50;

const OBJECTIONS: Record<Kind, string> = {
  color: "is not in the palette",
  fontSize: "is not on the type scale",
  spacing: "is not on the spacing scale",
};

/** The sources of tokens as the turn left them, and as it found them. */
async function sourcesOf(facts: TurnFacts): Promise<{ now: SourceFile[]; earlier: SourceFile[] }> {
  const holds = (path: string): boolean => mayHoldTokens(path, facts.config.designContract.ignore);
  // Git lists a deleted file until the deletion is staged.
  const paths = (await facts.files()).filter((path) =>
    holds(path) && facts.modifiedAt(`${facts.root}/${path}`) !== undefined
  );
  const now = await readSources(paths, facts.after);
  const changed = new Set(facts.changes.map(({ path }) => path));
  const old = facts.changes.filter(({ path, status }) => status !== "added" && holds(path)).map(({ path }) => path);
  return { now, earlier: [...now.filter(({ path }) => !changed.has(path)), ...await readSources(old, facts.before)] };
}

async function readTurn(facts: TurnFacts, contract: Contract): Promise<{ added: Use[]; names: Set<string> }> {
  const [before, after]: [Use[][], Use[][]] = [[], []];
  const [names, checked, lineIds] = [new Set<string>(), new Set<string>(), new Map<string, number>()];
  // A value may have moved from a file that is not checked.
  const changes = facts.changes.filter(({ path, status }) =>
    formatOf(path) && (status === "deleted" || isAuthoredPath(path))
  );
  for await (const { path, ...texts } of revisionsOf(facts, changes, "design-contract")) {
    if (isGenerated(texts.after)) continue;
    before.push(usesIn(path, texts.before, lineIds));
    after.push(usesIn(path, texts.after, lineIds));
    if (!isChecked(path, facts.config.designContract.ignore)) continue;
    checked.add(path);
    for (const name of namesAdded(texts.before, texts.after)) names.add(name);
  }
  const added = addedUses(before.flat(), after.flat(), (value) => contract.keyOf(value));
  return { added: added.filter(({ path }) => checked.has(path)), names };
}

function departures(added: readonly Use[], contract: Contract): Breach[] {
  const refused = added.filter((use) => !contract.allows(use));
  const distinct = [...new Map(refused.map((use) => [`${use.path} ${use.line} ${contract.keyOf(use)}`, use])).values()];
  const findings = distinct.slice(0, MAX_LISTED).map((use): Finding => ({
    file: use.path,
    line: use.line,
    message: excerpt(`${use.text} ${OBJECTIONS[use.kind]}. Nearest: ${contract.nearest(use)}`, 240),
  }));
  return distinct.length === 0 ? [] : [{
    headline: `this turn added ${counted(distinct.length, "value")} outside the project's design tokens`,
    findings,
    need: "Use the nearest token, or another that fits. If the user asked for this exact value, define a token for it.",
  }];
}

function notice(tokens: readonly Token[], sources: readonly SourceFile[]): Breach[] {
  const made = new Set(tokens);
  const findings = sources.flatMap(({ path, tokens }) =>
    tokens.filter((token) => made.has(token)).map(({ name, text }) => ({
      file: path,
      message: excerpt(`${name}: ${text}`, 120),
    }))
  );
  const files = listed([...new Set(findings.map(({ file }) => file))], 3);
  return findings.length === 0 ? [] : [{
    headline: `this turn defined ${counted(findings.length, "new design value")} for its own use, in ${files}`,
    findings: findings.slice(0, MAX_LISTED),
    need: "Check that the design needs them.",
    advisory: true,
  }];
}

export async function review(facts: TurnFacts): Promise<Checked> {
  const sources = await sourcesOf(facts);
  const contract = new Contract(sources.now);
  for (const problem of contract.problems.slice(0, 3)) facts.warn(`the design-contract rail ${problem}`);
  if (contract.kinds.length === 0) return { skipped: "it found no design tokens to check against. Run `tlc doctor`" };
  const { added, names } = await readTurn(facts, contract);
  const made = selfServing(new Contract(sources.earlier), contract, added, names);
  return [...departures(added, contract), ...notice(made, sources.now)];
}
