import type { Dependency, Ecosystem } from "./ecosystem.ts";
import { fromTable } from "./versions.ts";

/** Reads `key: "value"` and `:key => "value"`. */
function option(text: string, key: string): string | undefined {
  return new RegExp(`\\b(?:${key})(?::| ?=>) ?["']?([^"',]*)`).exec(text)?.[1];
}

export const bundler: Ecosystem = {
  registry: "rubygems",
  manifest: /(?:^|\/)Gemfile$/,
  lockfiles: ["Gemfile.lock"],
  read(text) {
    const found: Dependency[] = [];
    // What a `git ... do` or `path ... do` block says of the gems inside it.
    let source = "";
    const lines = text.split("\n").map((line) => line.split(/(?:^|\s)#/)[0]!.replace(/\s+/g, " ").trim());
    for (const line of lines.join("\n").replaceAll(",\n", ", ").split("\n")) {
      if (/^(?:git|github|path)[ (].* do$/.test(line)) source = line.replace(/[ (]/, ": ");
      else if (line === "end") source = "";
      const [head, name] = /^gem[ (] ?["']([^"']+)["']/.exec(line) ?? [];
      if (!name) continue;
      const rest = line.slice(head!.length);
      const options = `${rest}, ${source}`;
      const versions = [...rest.matchAll(/[,[] ?["']([^"']{1,60})["']/g)].map(([, version]) => version);
      const table = {
        version: versions.join(", "),
        git: option(options, "git|github"),
        path: option(options, "path"),
        ref: option(options, "ref"),
        tag: option(options, "tag"),
      };
      // A version held in a variable cannot be read here, and is still a version.
      const computed = /^, ?[A-Za-z_]\w*(?:$|[,.[)])|#\{/.test(rest);
      found.push({ name, ...fromTable(table), ...computed && { pinned: true } });
    }
    return found;
  },
};
