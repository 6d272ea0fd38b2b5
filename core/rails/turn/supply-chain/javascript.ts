import { parse } from "@std/jsonc";
import { valueAt } from "../../../config/keys.ts";
import { asObject, asText, asTexts, parseObject } from "../../../lib/json.ts";
import type { Dependency, Ecosystem } from "./ecosystem.ts";
import { isBounded, isFixedRef, isFixedUrl } from "./versions.ts";

const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const LOCAL = /^(?:workspace:|file:|link:|portal:|patch:|catalog:|node:|\.|~?\/)/;
const ALIAS = /^(?:npm|jsr):\/?(@?[^@]*)(?:@([^/]*))?/;
const GIT =
  /^(?:git[+:@]|github:|gitlab:|bitbucket:|gist:|[\w.-]+\/[\w.-]+(?:#|$))|\.git(?:#|$)|^https:\/\/github\.com\/[^/]+\/[^/]+$/;

function isPinned(spec: string): boolean {
  const alias = ALIAS.exec(spec);
  if (alias) return isBounded(alias[2] ?? (spec.startsWith("jsr:") ? alias[1]! : ""));
  if (!GIT.test(spec)) return spec.includes("://") ? isFixedUrl(spec) : isBounded(spec);
  const ref = (spec.split("#")[1] ?? "").split("&")[0]!;
  return ref.startsWith("semver:") ? isBounded(ref.slice(7)) : isFixedRef(ref.replace(/^(?:commit|tag)=/, ""));
}

function listsAt(...paths: string[]): (text: string) => string[] {
  return (text) => paths.flatMap((path) => asTexts(valueAt(parse(text), path)));
}

function denoMembers(text: string): string[] {
  return listsAt("workspace", "workspace.members")(text);
}

export const npm: Ecosystem = {
  registry: "npm",
  manifest: /(?:^|\/)package\.json$/,
  lockfiles: [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "yarn.lock",
    "bun.lock",
    "bun.lockb",
    "deno.lock",
  ],
  read(text) {
    const manifest = asObject(parse(text));
    return SECTIONS.flatMap((section) =>
      Object.entries(asObject(manifest[section])).map(([name, value]): Dependency => {
        const spec = String(value);
        return { name, spec, pinned: isPinned(spec), exempt: section === "peerDependencies" || LOCAL.test(spec) };
      })
    );
  },
  workspaces: {
    "package.json": (text) => listsAt("workspaces", "workspaces.packages")(text),
    "pnpm-workspace.yaml": (text) => text.split("\n").flatMap((line) => /^\s*- ["']?([^\s"'#]+)/.exec(line)?.[1] ?? []),
    "deno.json": denoMembers,
  },
  ownName: (text) => asText(parseObject(text)?.name),
  alreadyLocked: { lockfile: "yarn.lock", entry: ({ name, spec }) => `${name}@${spec}` },
};

export const deno: Ecosystem = {
  registry: "npm",
  manifest: /(?:^|\/)deno\.jsonc?$/,
  lockfiles: ["deno.lock"],
  read: (text) =>
    Object.entries(asObject(valueAt(parse(text), "imports"))).map(([key, value]) => {
      const spec = String(value);
      // Named by its package, because a second entry for a subpath fetches nothing new.
      const name = /^(?:npm|jsr):\/?((?:@[^/]+\/)?[^@/]+)/.exec(spec)?.[1];
      return {
        name: name ?? key,
        spec,
        pinned: isPinned(spec),
        exempt: !name && !/^https?:/.test(spec),
        unlocked: !name,
      };
    }),
  workspaces: { "deno.json": denoMembers, "deno.jsonc": denoMembers },
};
