// Finds a project's lint and test commands by reading its files. Nothing is run.
import { relative } from "../../lib/paths.ts";
import { Folder } from "../../session/folder.ts";
import type { Files } from "../../session/world.ts";
import { nodeMembers } from "../../shell/scripts/members.ts";
import { commandText, type GateCommand } from "../gates.ts";
import { type Candidate, CHECK_KINDS, type CheckKind, type Ecosystem } from "./candidate.ts";
import { ECOSYSTEMS } from "./ecosystems/index.ts";
import { node } from "./ecosystems/node.ts";

const MAX_GATED_DEPTH = 2;
const MAX_NAMED_DEPTH = 4;

/** A manifest in one of these is not a part of the product. */
const NOT_A_PART =
  /^(examples?|samples?|demos?|templates?|docs?|tests?|e2e|spec|(__)?fixtures(__)?|testdata|deps|external)$/i;
const TYPE_CHECKER = /\b(tsc|vue-tsc|tsgo|svelte-check|mypy|pyright)\b/;

export interface Check {
  kind: CheckKind;
  /** From the project root. Empty for the root itself. */
  directory: string;
  command: GateCommand;
  source: string;
}

export interface Detection {
  checks: Check[];
  /** What was seen and passed over, one sentence each. */
  notes: string[];
}

/** A command that was chosen, and where. */
interface Choice extends Candidate {
  ecosystem: Ecosystem;
  folder: Folder;
}

/** Each ecosystem's best offer, with a declared one first. */
function choose(
  offers: readonly Choice[],
  kind: Candidate["kind"],
  passOver: (candidate: Candidate) => void,
): Choice | undefined {
  const best = ECOSYSTEMS.flatMap((ecosystem) => {
    const offered = offers.filter((offer) => offer.ecosystem === ecosystem && offer.kind === kind);
    const at = offered.findIndex(({ flaw }) => !flaw);
    for (const flawed of at < 0 ? offered : offered.slice(0, at)) passOver(flawed);
    return offered[at] ?? [];
  });
  const chosen = best.find(({ declared }) => declared) ?? best[0];
  for (const other of best) if (other !== chosen) passOver(other);
  return chosen;
}

function inspect(folder: Folder, directory: string, kinds: readonly CheckKind[]): Detection & { chosen: Choice[] } {
  const located = (source: string): string => directory ? `${directory}/${source}` : source;
  const notes = ECOSYSTEMS.flatMap(({ manifests = [] }) => manifests)
    .filter((name) => folder.has(name) && !folder.json(name))
    .map((name) => `Skipped ${located(name)}: it cannot be read as a JSON object.`);
  const note = ({ flaw, source, command }: Candidate): void =>
    void notes.push(
      flaw
        ? `Skipped ${located(source)}: ${flaw}.`
        : `Also found, and not used: \`${commandText(command)}\` (${located(source)}).`,
    );
  const offers = ECOSYSTEMS.flatMap((ecosystem) =>
    ecosystem.candidates(folder).map((offer) => ({ ...offer, ecosystem, folder }))
  );
  const checks: Check[] = [];
  const chosen: Choice[] = [];
  for (const kind of kinds) {
    const main = choose(offers, kind, note);
    const checksTypes = main?.steps?.some((step) => TYPE_CHECKER.test(step));
    const parts = [main, kind === "lint" && !checksTypes ? choose(offers, "types", note) : undefined].filter((part) =>
      part !== undefined
    );
    if (parts.length === 0) continue;
    const command = parts.length === 1
      ? parts[0]!.command
      : parts.map(({ command }) => commandText(command)).join(" && ");
    checks.push({ kind, directory, command, source: parts.map(({ source }) => located(source)).join(" and ") });
    chosen.push({ ...parts[0]!, kind });
  }
  return { checks, notes, chosen };
}

/** Whether a command in a folder above runs this part's checks too. */
function covers({ folder, steps = [], ecosystem, kind }: Choice, part: Folder, own: readonly Ecosystem[]): boolean {
  const path = relative(folder.path, part.path);
  const names = (word: string): boolean => word.replace(/^(-[\w-]+=|\.\/)/, "").replace(/\/(\.\.\.)?$/, "") === path;
  if (steps.some((step) => step.split(" ").some(names))) return true;
  // A recipe is taken to call the tools of the folder that it is in.
  return own.some((other) => (other === ecosystem || !ecosystem.marker) && other.includes?.(folder, path, kind, steps));
}

/** A part gets the gates that no folder above has, and a part with a manifest those that do not reach it. */
function search(folder: Folder, path: string[], above: readonly Choice[]): Detection[] {
  const directory = path.join("/");
  const manifest = folder.names.find((name) => ECOSYSTEMS.some(({ marker }) => marker?.test(name)));
  const own = ECOSYSTEMS.filter(({ marker }) => folder.names.some((name) => marker?.test(name)));
  const lacking = CHECK_KINDS.filter((kind) =>
    manifest
      ? !above.some((choice) => choice.kind === kind && covers(choice, folder, own))
      : !above.some((choice) => choice.kind === kind || choice.kind === "test")
  );
  // A gate of its own would take a member's files away from the root's, whose tests may well use it.
  const isMember = own.includes(node) &&
    above.some((choice) =>
      choice.kind === "test" && nodeMembers(choice.folder).has(relative(choice.folder.path, folder.path))
    );
  const obstacle = isMember
    ? "the root's test command does not seem to run its tests"
    : path.length > MAX_GATED_DEPTH
    ? "lies too deep to be given a gate"
    : undefined;
  const found = obstacle || lacking.length === 0
    ? { checks: [], notes: [], chosen: [] }
    : inspect(folder, directory, lacking);
  if (directory && manifest && lacking.includes("test") && !found.checks.some(({ kind }) => kind === "test")) {
    const why = obstacle ?? "has no test command that tlc can find";
    found.notes.push(
      `Ungated: ${directory} has its own ${manifest}, and ${why}. To give it a gate, set grind.directories.`,
    );
  }
  const parts = path.length === MAX_NAMED_DEPTH
    ? []
    : [...folder.children()].filter(([name]) => !NOT_A_PART.test(name));
  return [found, ...parts.flatMap(([name, child]) => search(child, [...path, name], [...above, ...found.chosen]))];
}

/** `root` must be a real path. */
export function detect(root: string, files: Files, { windows = false } = {}): Detection {
  const found = search(new Folder(files, root, windows), [], []);
  return { checks: found.flatMap(({ checks }) => checks), notes: found.flatMap(({ notes }) => notes) };
}
