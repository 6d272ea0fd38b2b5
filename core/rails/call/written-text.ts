// The text before and after each write of a call, whatever its route.
import { absolute, expandHome, resolve } from "../../lib/paths.ts";
import { changesIn } from "../../session/patch.ts";
import type { Effect } from "../../shell/effects.ts";
import { replaceMarks } from "../../shell/marks.ts";
import { Options } from "../../shell/options.ts";
import type { Tag } from "../tags.ts";
import type { CallFacts } from "../tool-rail.ts";
import { inputText } from "./inputs.ts";

/** The whole file where that is known, and otherwise only the part that changes. */
export interface WrittenText {
  path: string;
  before: string;
  after: string;
}

type Change = Omit<WrittenText, "path">;
type Facts = Pick<CallFacts, "call" | "cwd" | "analysis" | "world">;

export function writeTags(): Tag[] {
  return ["effect:write", "effect:patch"];
}

function patchedBy(effect: Effect, facts: Facts): WrittenText[] {
  if (effect.kind !== "patch" || effect.cwd === undefined) return [];
  const { input, format, file, reversed, cwd } = effect;
  return changesIn(inputText(input, effect, facts), format).flatMap((change) => {
    if (change.kind === "delete" || change.path === "/dev/null") return [];
    const { before, after } = change.kind === "edit" ? change : { before: "", after: change.text };
    const path = facts.world.files.real(resolve(cwd, file ?? change.path));
    return reversed ? { path, before: after, after: before } : { path, before, after };
  });
}

/** What `sed -i` or `perl -pi` looks for, and what it puts there. */
function substitutionsOf([program = "", ...args]: readonly string[]): Change[] {
  if (!/^(g?sed|perl)$/.test(program)) return [];
  const options = new Options(args.filter(Boolean), { valued: "e f expression file", attached: "iI" });
  const scripts = options.has("e expression") ? options.values("e expression") : options.operands.slice(0, 1);
  const plain = (text: string): string =>
    text.replace(/\\(.)/gs, (_, char: string) => ({ n: "\n", t: "\t", b: "", s: " " })[char] ?? char);
  return scripts.flatMap((script) => {
    const inserted = /^(?:[\d$,]{1,20}|\/(?:\\.|[^\\/\n]){0,200}\/) ?[aic](?:\\\n?)?(.+)/s.exec(script)?.[1];
    if (inserted) return [{ before: "", after: plain(inserted) }];
    const commands = script.matchAll(
      /(?<![a-z])s([/|#,@!~:])((?:\\.|(?!\1)[^\\\n]){0,500})\1((?:\\.|(?!\1)[^\\\n]){0,2000})\1/gs,
    );
    return [...commands].map(([, , pattern = "", replacement = ""]) => {
      const before = plain(pattern.replace(/^\^/, ""));
      return { before, after: plain(replacement.replace(/(?<!\\)&/, () => before)) };
    });
  });
}

export function writtenTexts(facts: Facts): WrittenText[] {
  const { call: { action }, cwd, analysis, world: { files, places } } = facts;
  const whole = new Map<string, WrittenText>();
  const parts: WrittenText[] = [];
  const fileAt = (path: string): WrittenText => {
    if (!whole.has(path)) {
      // Of a file too large to read, all that is written counts as new.
      const before = files.text?.(path) ?? files.head(path) ?? "";
      whole.set(path, { path, before, after: before });
    }
    return whole.get(path)!;
  };
  const replace = (path: string, text: string): void => void (fileAt(path).after = text);
  const edit = ({ path, before, after }: WrittenText): void => {
    const file = fileAt(path);
    if (before !== "" && file.after.includes(before)) file.after = file.after.replace(before, () => after);
    else parts.push({ path, before, after });
  };

  for (const change of action.kind === "write" ? action.changes : []) {
    const path = files.real(absolute(cwd, expandHome(change.path, places.home)));
    if (change.kind === "replace") replace(path, change.text);
    else if (change.kind === "edit") edit({ ...change, path });
  }
  for (const effect of action.kind === "write" ? [] : analysis.effects) {
    patchedBy(effect, facts).forEach(edit);
    if (effect.kind !== "write" || effect.mode === "permissions" || effect.target.loose) continue;
    const { mode, content = "", replaced = [], target: { path }, by: [argv = []] } = effect;
    if (path === undefined || path.startsWith("/dev/")) continue;
    // Where the old text is not known, only what outnumbers the whole file's own is certainly new.
    const splice = (after: string): void => void parts.push({ path, before: fileAt(path).before, after });
    for (const { before, after } of replaced) before === undefined ? splice(after) : edit({ path, before, after });
    if (mode === "edit") {
      substitutionsOf(argv).forEach((change) => edit({ ...change, path }));
      if (replaceMarks(content, "") !== "") splice(content);
    } else if (mode === "replace") replace(path, content);
    else fileAt(path).after += content;
  }
  return [...whole.values(), ...parts].filter(({ before, after }) => before !== after);
}

/** The first thing found after the write that was not found as often before it. */
export function firstAdded({ before, after }: Change, find: (text: string) => string[]): string | undefined {
  const found = find(after);
  if (found.length === 0) return undefined;
  const spare = new Map<string, number>();
  for (const item of find(before)) spare.set(item, (spare.get(item) ?? 0) + 1);
  return found.find((item) => {
    const count = spare.get(item) ?? 0;
    spare.set(item, count - 1);
    return count === 0;
  });
}
