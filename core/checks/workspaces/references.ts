// Which packages a package's files mention, by name, alias, path or link. Manifests do not list them all.
import { asObject, asText, asTexts } from "../../lib/json.ts";
import { ancestors, basename, dirname, isWithin, join, resolve } from "../../lib/paths.ts";
import type { Folder } from "../../session/folder.ts";
import type { Files } from "../../session/world.ts";
import type { Package } from "./workspace.ts";

/** Past this, reading the workspace costs more than it is likely to save. */
const MAX_ENTRIES = 30_000;
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|astro|mdx|s?css|less|html|jsonc?|ya?ml|toml|rs|go|py|sh)$|^\.\w+rc$/;
const INSTALLED = /^(node_modules|\.(git|tlc|turbo|nx|next|cache|venv))$/;
const BUILT = /^(dist|target|coverage|vendor)$/;
const TSCONFIG = /^[jt]sconfig.*\.json$/;
/** The start of a quoted string, or a relative path anywhere. */
const MENTION = /(?<=["'`:])[\w@~#$.][\w@~#$.*/-]*|(?<![\w.])\.\.\/[\w@.*/-]*/g;
/** `"..", "core"`, as the arguments that join a path. */
const JOINED = /(?<=\.\.)["']\s*,\s*["']/g;

interface Alias {
  prefix: string;
  target: string;
}

function aliasesOf(root: Folder): Alias[] {
  return root.names.filter((name) => TSCONFIG.test(name)).flatMap((name) => {
    const { baseUrl, paths } = asObject(root.json(name)?.compilerOptions);
    const base = resolve(root.path, asText(baseUrl) ?? ".");
    return Object.entries(asObject(paths)).flatMap(([key, targets]) =>
      asTexts(targets).map((target) => ({ prefix: key.split("*")[0]!, target: resolve(base, target) }))
    );
  });
}

export class References<Member extends Package> {
  private readonly byPath: Map<string, Member>;
  private readonly byName: Map<string, Member>;
  private readonly aliases: Alias[];
  private entries = 0;

  constructor(private readonly root: Folder, private readonly files: Files, private readonly all: readonly Member[]) {
    this.byPath = new Map(all.map((member) => [resolve(root.path, `./${member.directory}`), member]));
    this.byName = new Map(all.map((member) => [member.name, member]));
    this.aliases = aliasesOf(root);
  }

  /** The nearest package that holds the path. */
  ownerOf(path: string): Member | undefined {
    for (const place of ancestors(path)) if (this.byPath.has(place)) return this.byPath.get(place);
    return undefined;
  }

  /** Every package, once the workspace has proved too large to read. */
  usedBy(member: Member): Set<Member> {
    const home = resolve(this.root.path, `./${member.directory}`);
    const used = new Set(member.needs.flatMap((name) => this.byName.get(name) ?? []));
    // A Go package is not made of those in its subfolders.
    const isGo = this.files.list(home).some((name) => name.endsWith(".go"));
    // It grows by what is found in it, and by the shared files that those refer to.
    const queue = new Set([home]);
    for (const path of queue) {
      if (++this.entries > MAX_ENTRIES) return new Set(this.all);
      const real = this.files.real(path);
      const owner = this.ownerOf(real);
      if (owner && owner !== member) used.add(owner);
      else if (real !== path) this.follow(real, used, queue);
      else if (this.files.kind(path) === "directory") {
        const names = this.files.list(path).filter((name) =>
          !INSTALLED.test(name) && !(path === home && BUILT.test(name))
        );
        for (const inner of names.map((name) => join(path, name))) {
          if (!isGo || !this.byPath.has(inner)) queue.add(inner);
        }
      } else if (SOURCE.test(basename(path))) this.read(path, home, used, queue);
    }
    return used;
  }

  private read(file: string, home: string, used: Set<Member>, queue: Set<string>): void {
    const text = (this.files.head(file) ?? "").replace(JOINED, "/");
    for (const mention of new Set(text.match(MENTION))) {
      if (/^\.\.?(\/|$)/.test(mention)) this.follow(resolve(dirname(file), mention), used, queue);
      for (const { prefix, target } of this.aliases) {
        if (prefix && mention.startsWith(prefix)) {
          this.follow(target.replace("*", mention.slice(prefix.length)), used, queue);
        }
      }
      // A path may also start where the tests run, or at the root.
      const starts = mention.includes("/") ? [home, this.root.path] : [];
      const owners = starts.map((start) => this.ownerOf(resolve(start, mention))).filter((owner) => owner?.directory);
      for (const other of [this.named(mention), ...owners]) if (other) used.add(other);
    }
  }

  private named(mention: string): Member | undefined {
    const segments = mention.replace(/(?<=.)@.*/, "").split("/");
    for (; segments.length > 0; segments.pop()) {
      const member = this.byName.get(segments.join("/"));
      if (member) return member;
    }
    return undefined;
  }

  private follow(target: string, used: Set<Member>, queue: Set<string>): void {
    const path = target.replace(/\/[^/]*\*.*/, "");
    if (!isWithin(this.root.path, path) || path.includes("/node_modules")) return;
    const owner = this.ownerOf(path);
    if (owner) used.add(owner);
    if (owner?.directory) return;
    const below = [...this.byPath].filter(([place]) => isWithin(path, place));
    for (const [, member] of below) used.add(member);
    // A shared tsconfig names every package. Its aliases count where they are used.
    if (owner || below.length > 0 || TSCONFIG.test(basename(path))) return;
    const stem = basename(path).replace(/\.[cm]?js$/, "");
    for (const name of this.files.list(dirname(path))) {
      if (name === stem || name.startsWith(`${stem}.`)) queue.add(join(dirname(path), name));
    }
  }
}
