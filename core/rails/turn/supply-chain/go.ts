import type { Dependency, Ecosystem } from "./ecosystem.ts";

export const go: Ecosystem = {
  registry: "go",
  manifest: /(?:^|\/)go\.mod$/,
  lockfiles: ["go.sum"],
  read(text) {
    const required: Dependency[] = [];
    const local = new Set<string>();
    let block: string | undefined;
    for (const line of text.split("\n")) {
      const words = line.split("//")[0]!.replaceAll('"', "").trim().split(/\s+/);
      if (words[1] === "(" || words[0] === ")") {
        block = words[0] === ")" ? undefined : words[0];
        continue;
      }
      const [verb, name, spec = ""] = block ? [block, ...words] : words;
      if (name && verb === "require") required.push({ name, spec, pinned: /^v\d|^[0-9a-f]{7,40}$/.test(spec) });
      if (name && verb === "replace" && /^[./]/.test(words.at(-1)!)) local.add(name);
    }
    return required.map((dependency) => ({ ...dependency, exempt: local.has(dependency.name) }));
  },
  alreadyLocked: { lockfile: "go.sum", entry: ({ name, spec }) => `${name} ${spec}` },
};
