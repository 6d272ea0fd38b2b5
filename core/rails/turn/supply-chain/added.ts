// The dependencies that a turn added.
import type { Change } from "../../../undo/snapshots.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { isAuthoredPath } from "../authored.ts";
import { revisionsOf } from "../revisions.ts";
import { cargo } from "./cargo.ts";
import { composer } from "./composer.ts";
import type { Dependency, Ecosystem } from "./ecosystem.ts";
import { go } from "./go.ts";
import { deno, npm } from "./javascript.ts";
import { pipfile, pyproject, requirements } from "./python.ts";
import { bundler } from "./ruby.ts";

export interface Addition {
  path: string;
  ecosystem: Ecosystem;
  dependencies: Dependency[];
}

const ECOSYSTEMS = [npm, deno, requirements, pyproject, pipfile, cargo, go, bundler, composer];

export function ecosystemOf(path: string): Ecosystem | undefined {
  return isAuthoredPath(path) ? ECOSYSTEMS.find(({ manifest }) => manifest.test(path)) : undefined;
}

function absentFrom(others: readonly Dependency[], dependencies: readonly Dependency[]): Dependency[] {
  const names = new Set(others.map(({ name }) => name));
  return dependencies.filter(({ name }) => !names.has(name));
}

export async function additions(facts: TurnFacts, manifests: readonly Change[]): Promise<Addition[]> {
  const gained: Addition[] = [];
  // A dependency that one manifest lost and another gained has only moved.
  const lost = new Set<string>();
  for await (const { path, before, after } of revisionsOf(facts, manifests, "supply-chain")) {
    const ecosystem = ecosystemOf(path)!;
    const read = (text: string): Dependency[] => text.trim() === "" ? [] : ecosystem.read(text);
    try {
      const [old, current] = [read(before), read(after)];
      const fetched = current.filter(({ exempt }) => !exempt);
      for (const { name } of absentFrom(fetched, old.filter(({ exempt }) => !exempt))) {
        lost.add(`${ecosystem.registry} ${name}`);
      }
      const byName = Map.groupBy(absentFrom(old, fetched), ({ name }) => name);
      const dependencies = [...byName.values()].map((same) => same.find(({ pinned }) => pinned) ?? same[0]!);
      gained.push({ path, ecosystem, dependencies });
    } catch {
      facts.warn(`the supply-chain rail did not check ${path}: it does not parse, or did not when the turn began.`);
    }
  }
  return gained.map((addition) => ({
    ...addition,
    dependencies: addition.dependencies.filter(({ name }) => !lost.has(`${addition.ecosystem.registry} ${name}`)),
  })).filter(({ dependencies }) => dependencies.length > 0);
}
