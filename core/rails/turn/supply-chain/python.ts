import { parse } from "@std/toml/parse";
import { valueAt } from "../../../config/keys.ts";
import { asObject, asTexts, isObject } from "../../../lib/json.ts";
import { type Dependency, type Ecosystem, members } from "./ecosystem.ts";
import { fromTable, isBounded, isFixedRef, isFixedUrl } from "./versions.ts";

function canonical(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

function fromUrl(name: string, spec: string): Dependency {
  const ref = /@([^@]*)$/.exec(spec.split("#")[0]!.replace(/^[\w+]+:\/\/[^/]*/, ""))?.[1] ?? "";
  const pinned = /^(?:git|hg|svn|bzr)\+/.test(spec) ? isFixedRef(ref) : isFixedUrl(spec);
  return { name, spec, pinned, exempt: spec.startsWith("file:") || !spec.includes("://") };
}

/** One PEP 508 requirement, or a bare URL. Options and paths give nothing. */
function requirement(written: string): Dependency[] {
  const line = written.trim().replace(/^(?:-e|--editable)[ =]/, "").split(/;|\s#|\s--|\\/)[0]!.trim();
  if (/^[\w+]+:\/\//.test(line)) {
    const name = /egg=([\w.-]+)/.exec(line)?.[1] ?? line.split("#")[0]!.replace(/@[^@/]*$/, "").split("/").at(-1)!;
    return [fromUrl(canonical(name), line)];
  }
  const [head, name] = /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?/.exec(line) ?? [];
  const spec = line.slice(head?.length).trim();
  if (!name || /\.(?:whl|zip|gz)$/.test(name) || !/^(?:$|[<>=!~@(])/.test(spec)) return [];
  if (spec.startsWith("@")) return [fromUrl(canonical(name), spec.slice(1).trim())];
  return [{ name: canonical(name), spec, pinned: isBounded(spec.replace(/[()]/g, "")) }];
}

function tabled(table: unknown): Dependency[] {
  return Object.entries(asObject(table)).filter(([name]) => name !== "python").flatMap(([name, value]) =>
    [value].flat().map((one) => ({ name: canonical(name), ...fromTable(isObject(one) ? one : { version: one }) }))
  );
}

export const requirements: Ecosystem = {
  registry: "pypi",
  manifest: /(?:^|\/)(?:requirements[^/]{0,80}|[^/]{1,80}[-_.]requirements|requirements\/[^/]{1,80})\.txt$/,
  lockfiles: [],
  read(text) {
    // A constraints file holds the versions.
    const constrained = /^(?:-c|--constraint)\b/m.test(text);
    return text.split("\n").flatMap(requirement).map((found) => ({ ...found, pinned: found.pinned || constrained }));
  },
};

export const pyproject: Ecosystem = {
  registry: "pypi",
  manifest: /(?:^|\/)pyproject\.toml$/,
  lockfiles: ["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"],
  read(text) {
    const document = parse(text);
    const at = (path: string): unknown => valueAt(document, path);
    const groups = (path: string): unknown[] => Object.values(asObject(at(path)));
    const listed = [
      at("project.dependencies"),
      at("tool.uv.dev-dependencies"),
      ...["project.optional-dependencies", "dependency-groups", "tool.pdm.dev-dependencies"].flatMap(groups),
    ].flatMap(asTexts).flatMap(requirement);
    const poetry = [
      at("tool.poetry.dependencies"),
      at("tool.poetry.dev-dependencies"),
      ...groups("tool.poetry.group").map((group) => asObject(group).dependencies),
    ].flatMap(tabled);
    const sources = new Map(
      [...poetry, ...tabled(at("tool.uv.sources"))].filter(({ spec, exempt }) => spec || exempt)
        .map((source) => [source.name, source]),
    );
    const own = canonical(String(at("project.name")));
    return [...listed.map((found) => sources.get(found.name) ?? found), ...poetry].filter(({ name }) => name !== own);
  },
  workspaces: {
    "pyproject.toml": (text) => members(valueAt(parse(text), "tool.uv.workspace")),
  },
};

export const pipfile: Ecosystem = {
  registry: "pypi",
  manifest: /(?:^|\/)Pipfile$/,
  lockfiles: ["Pipfile.lock"],
  read(text) {
    const document = parse(text);
    return [document.packages, document["dev-packages"]].flatMap(tabled);
  },
};
