// A session keeps the policy that it started with, until the operator stands behind a change.
import { parse } from "@std/jsonc";
import { readPlan } from "../checks/task/read-plan.ts";
import { termsOf } from "../checks/task/task.ts";
import type { Config } from "../config/schema.ts";
import type { Source } from "../config/source.ts";
import { readFrontmatter } from "../lib/frontmatter.ts";
import { holdsNothing, isObject } from "../lib/json.ts";
import { sha256 } from "../lib/text.ts";

/** A change to one file that the operator made through tlc, or accepted. */
export interface Approval {
  name: string;
  /** What the file meant before. Absent when it was accepted whatever it replaced. */
  from?: string;
  to: string;
  at: number;
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isObject(value)) return value;
  const members = Object.keys(value).sort().map((key) => [key, sorted(value[key])] as const);
  // An empty section says nothing.
  return Object.fromEntries(members.filter(([, member]) => !isObject(member) || Object.keys(member).length > 0));
}

function configMeaning(text: string): string {
  if (holdsNothing(text)) return "{}";
  try {
    const value = parse(text);
    if (!isObject(value)) return text;
    const { $schema: _schema, version, ...keys } = value;
    return JSON.stringify(sorted(version === 1 ? keys : { ...keys, version }));
  } catch {
    return text;
  }
}

function markdownMeaning(text: string): string {
  const { fields, body, problems } = readFrontmatter(text);
  const values = [...fields].map(([key, { items }]) => [key, items.map((item) => item.text)]).sort();
  return JSON.stringify([values, body.split(/\s+/), problems.length]);
}

/** Equal for two texts that differ only in layout, comments or the order of keys. An absent config is an empty one. */
export function meaningOf(kind: Source["kind"], source: Pick<Source, "text" | "fault"> | undefined): Promise<string> {
  const text = source?.text ?? "";
  // A task's notes and phase are the agent's to change.
  if (kind === "task") return sha256(source && !source.fault ? termsOf(readPlan("", text).task) : "");
  return sha256(source?.fault ?? (kind === "config" ? configMeaning(text) : markdownMeaning(text)));
}

/** An edit through tlc vouches for itself alone, and not for a stranger's edit underneath it. */
function isApproved(approvals: readonly Approval[], name: string, from: string, to: string): boolean {
  return approvals.filter((approval) => approval.name === name)
    .reduce((meaning, approval) => (approval.from ?? meaning) === meaning ? approval.to : meaning, from) === to;
}

/** The files that mean something else than the session holds them to. `approvals` are those since, oldest first. */
export async function divergedFiles(
  held: readonly Source[],
  present: readonly Source[],
  approvals: readonly Approval[],
): Promise<string[]> {
  const diverged: string[] = [];
  for (const { name, kind } of new Map([...held, ...present].map((source) => [source.name, source])).values()) {
    // Taking on a task only tightens.
    if (kind === "task" && !held.some((source) => source.name === name && !source.fault)) continue;
    const meaningIn = (sources: readonly Source[]): Promise<string> =>
      meaningOf(kind, sources.find((source) => source.name === name));
    const [from, to] = [await meaningIn(held), await meaningIn(present)];
    if (from !== to && !isApproved(approvals, name, from, to)) diverged.push(name);
  }
  return diverged;
}

export interface PolicyFiles {
  /** As they are now. The config says which markdown files are used, and without one none is read. */
  read(config: Config | undefined): Source[];
  configOf(layers: readonly Source[]): Config;
  /** A file of a higher layer wins. */
  layerOf(file: string): number;
}

/** Each file as it is now, or as the session holds it if its change is not approved. A new session holds none. */
export async function obeyedSources(
  held: readonly Source[] | undefined,
  approvals: readonly Approval[],
  { read, configOf, layerOf }: PolicyFiles,
): Promise<{ sources: Source[]; diverged: string[] }> {
  const layers = read(undefined);
  const diverged = held ? await divergedFiles(held, read(configOf(held)), approvals) : [];
  if (!held || diverged.length === 0) return { sources: read(configOf(layers)), diverged };
  const obeyed = (present: readonly Source[]): Source[] =>
    [...present.filter(({ name }) => !diverged.includes(name)), ...held.filter(({ name }) => diverged.includes(name))]
      .sort((a, b) => layerOf(a.name) - layerOf(b.name));
  return { sources: obeyed(read(configOf(obeyed(layers)))), diverged };
}
