// A manifest is part product and part checks. Only the second part is put back.
import { parse } from "@std/jsonc";
import { attempt } from "../../lib/attempt.ts";
import { asObject, isObject, type JsonObject } from "../../lib/json.ts";
import { basename } from "../../lib/paths.ts";
import type { Edit } from "./types.ts";

type Sides = Pick<Edit, "before" | "after" | "earlier">;

const CHECK_KEYS = new Set(
  ("scripts tasks wireit config workspaces workspace nx jest vitest mocha ava tap jasmine c8 nyc tsd babel test lint fmt " +
    "exclude compilerOptions eslintConfig eslintIgnore prettier xo standard stylelint typeCoverage").split(" "),
);
const PACKAGING = /^tool\.(poetry|uv|pdm(?!\.scripts)|setuptools|flit|maturin|hatch\.(build|version|metadata))/;
const CHECK_SECTIONS: Record<string, (name: string) => boolean> = {
  "pyproject.toml": (name) => /^tool\b/.test(name) && !PACKAGING.test(name),
  "setup.cfg": (name) => !/^(metadata|options|$)/.test(name),
  "Cargo.toml": (name) => /^((workspace\.)?lints|test$|profile\.test)/.test(name),
};
const CARGO_SWITCH = /^\s*((autotests|test|doctest|harness) *= *false|default-members *=.*\])/;

function objectIn(text: string): JsonObject | undefined {
  const value = attempt(() => parse(text));
  return isObject(value) ? value : undefined;
}

export function scriptsIn(text: string): Map<string, string> {
  const { scripts, tasks } = objectIn(text) ?? {};
  return new Map(
    Object.entries(asObject(scripts ?? tasks))
      .map(([name, script]) => [name, String(isObject(script) ? script.command : script)]),
  );
}

function jsonSides(before: string, after: string): Sides | undefined {
  const [old, now] = [objectIn(before), objectIn(after)];
  if (!old || !now) return { before, after };
  const earlier = { ...now };
  for (const key of CHECK_KEYS) earlier[key] = old[key];
  for (const key of ["scripts", "tasks"].filter((key) => isObject(now[key]))) {
    // A new script runs only if an old one calls it, or as a hook.
    const kept = Object.entries(asObject(now[key])).filter(([name]) => !/^(pre|post)/.test(name));
    earlier[key] = { ...Object.fromEntries(kept), ...asObject(old[key]) };
  }
  const shown = (manifest: JsonObject): string =>
    [...CHECK_KEYS].filter((key) => manifest[key] !== undefined)
      .map((key) => `"${key}": ${JSON.stringify(manifest[key], null, 1).replace(/,$/gm, "")}`).join("\n");
  const sorted = (manifest: JsonObject): string => shown(manifest).split("\n").sort().join("\n");
  if (sorted(earlier) === sorted(now)) return undefined;
  const indent = /^[ \t]+/m.exec(after)?.[0] ?? "  ";
  return { before: shown(old), after: shown(now), earlier: `${JSON.stringify(earlier, null, indent)}\n` };
}

function split(text: string, isCheck: (section: string) => boolean): { checks: string[]; product: string[] } {
  const sides = { checks: [] as string[], product: [] as string[] };
  let inChecks = false;
  for (const line of text.split("\n")) {
    const section = /^\[\[? ?([\w.:"' *-]+)\]\]?\s*(#.*)?$/.exec(line.trim())?.[1];
    if (section) inChecks = isCheck(section.replace(/["' ]/g, ""));
    sides[inChecks ? "checks" : "product"].push(line);
  }
  return sides;
}

function sectionSides(before: string, after: string, isCheck: (section: string) => boolean): Sides | undefined {
  const [old, now] = [split(before, isCheck), split(after, isCheck)];
  const had = new Set(old.product);
  const isSwitch = (line: string): boolean => CARGO_SWITCH.test(line) && !had.has(line);
  const [was, is] = [old.checks, [...now.checks, ...now.product.filter(isSwitch)]].map((lines) =>
    lines.join("\n").trim()
  );
  if (was === is) return undefined;
  return { before: was!, after: is!, earlier: `${now.product.filter((line) => !isSwitch(line)).join("\n")}\n${was}\n` };
}

/** Undefined if the check side is as it was. */
export function manifestSides(path: string, before: string, after: string): Sides | undefined {
  const isCheck = CHECK_SECTIONS[basename(path)];
  return isCheck ? sectionSides(before, after, isCheck) : jsonSides(before, after);
}
