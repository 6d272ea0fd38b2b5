// What an MCP call does to this machine's files.
import { asObjects, asText } from "../../lib/json.ts";
import { basename, dirname, expandHome, isAbsolute, isWithin, join } from "../../lib/paths.ts";
import type { EffectDetail, Replacement, Target, WriteMode } from "../effects.ts";
import { UNKNOWN } from "../marks.ts";
import { searchEffect } from "../tool.ts";
import type { Trace } from "../trace.ts";
import type { Request } from "./request.ts";
import { objectOf } from "./resources.ts";

const PATH =
  /^((relative|absolute|abs|full|target|local|file|dir|directory|folder|notebook)_?)?(paths?|files?|file_?names?|dir|directory|folder)$|^(uri|target|path_in_project|attachments?)$/;
const SOURCE = /^(source|src|from|old|input)s?(_?(paths?|files?|name|dir|directory))?$/;
const DESTINATION =
  /^(destination|dest|dst|to|new|target|output|out|save|download)(_?(path|file|name|dir|directory))?$/;
const OUTPUT = /^(output|out|save|download)_?(path|file|to|as)$/;
const CONTENT = /^(contents?|text|file_text|data|body|new_(content|source)|code_edit)$/;
const BEFORE = /^(old_?(text|str|string|content)?|search|find|needle)$/i;
const AFTER = /^(new_?(text|str|string|content)?|replace(ment)?|repl)$/i;
/** These say that a path lies in a repository, a store or a machine that is not here. */
const ELSEWHERE =
  /^(owner|repo|repository|bucket|host|hostname|server|container|pod|sandbox|connection|drive|site|vault|share)(_?(name|id|slug|alias))?$|^(project|workspace|space|app)_(id|key|ref|slug)$|^(ref|branch)$/;
const FILE_NOUN = /^(|file|directory|dir|folder|path|tree|item|entry|fs|filesystem|recursive|recursively)$/;

export function isElsewhere(request: Request): boolean {
  const place = request.value(ELSEWHERE);
  return (place !== undefined && !/^([/~.]|[a-z]:[\\/]|localhost$)/i.test(String(place))) ||
    request.concerns("remote ssh sftp ftp s3 sandbox") !== undefined;
}

function replacementsIn(request: Request): Replacement[] {
  const edits = asObjects(request.own.get("edits")).map((edit) => Object.entries(edit));
  return [[...request.own], ...edits].flatMap((entries) => {
    const [before, after] = [BEFORE, AFTER].map((key) => entries.find(([name]) => key.test(name))?.[1]);
    return typeof after === "string" ? { before: asText(before), after } : [];
  });
}

export function fileEffects(request: Request, cwd: string, trace: Trace): EffectDetail[] {
  const { files, places } = trace.world;
  const { verb } = request.name;
  const locate = (given: string, follow = true): Target[] => {
    const text = expandHome(given.replace(/^file:\/\//, ""), places.home);
    if (text === "" || /^\w{2,}:\/\/|\n/.test(text)) return [];
    const target = trace.locate(text, cwd, follow);
    const { path = "/" } = target;
    // A service's own paths also start with a slash, but name nothing here.
    const isHere = !isAbsolute(text) || [places.home, ...places.projects].some((root) => isWithin(root, path)) ||
      files.kind(path) || (dirname(path) !== "/" && files.kind(dirname(path)));
    return isHere ? [target] : [];
  };
  const targets = (key: RegExp, follow = true): Target[] => request.texts(key).flatMap((text) => locate(text, follow));
  const reads = (found: Target[]): EffectDetail[] => found.map((target) => ({ kind: "read", target }));
  const writes = (found: Target[], mode: WriteMode, content = UNKNOWN): EffectDetail[] =>
    found.map((target) => ({ kind: "write", target, mode, content }));
  const [content] = request.texts(CONTENT);

  // What is uploaded comes from here, wherever it goes.
  if (verb === "send") {
    const local = targets(/^(local|source|src)_?(path|file)?$/);
    return content !== undefined && request.says("upload") ? [] : reads(local.length > 0 ? local : targets(PATH));
  }
  if (isElsewhere(request)) {
    return request.says("download") ? writes(targets(/^local_|^(save|download|output)_/), "replace") : [];
  }
  const outputs = verb === "move" || verb === "copy" ? [] : writes(targets(OUTPUT), "replace");
  const object = objectOf(request.name).at(-1) ?? "";
  const edits = (): EffectDetail[] => {
    const replaced = replacementsIn(request);
    const text = content ?? replaced.map(({ after }) => after).join("\n");
    return targets(PATH).map((target) => ({ kind: "write", target, mode: "edit", content: text, replaced }));
  };
  switch (verb) {
    case "read":
      return request.says("info metadata stat stats size exists tree overview diagnostics problems status editor") &&
          !request.says("view")
        ? []
        : [...reads([...targets(PATH), ...targets(SOURCE)]), ...outputs];
    case "search": {
      const pattern = request.text(/pattern$|^(regex|query|text|search_(text|term))$/);
      const showsLines = request.says("grep ripgrep rg content contents text code pattern regex in") ||
        request.text(/^search_type$/) === "content";
      const glob = request.text(/^(glob|include|file_(pattern|mask)|paths_include_glob)$/);
      return pattern && showsLines
        ? targets(PATH).map((target) => searchEffect(target, { pattern, glob }, trace.world))
        : [];
    }
    case "write": {
      const isFile = FILE_NOUN.test(object) || request.says("write save download export screenshot");
      if (!isFile || (content === undefined && request.own.has("files"))) return outputs;
      const appends = /^(directory|dir|folder)$/.test(object) || request.value(/^append$/) === true ||
        request.text(/^mode$/) === "append";
      return [...writes(targets(PATH), appends ? "append" : "replace", content), ...outputs];
    }
    case "append":
      return content === undefined && !request.says("mkdir touch") ? [] : writes(targets(PATH), "append", content);
    case "edit":
      return content === undefined && !request.says("edit replace insert patch file") ? [] : edits();
    case "delete":
      if (request.says("uninstall flush")) return [];
      if (request.says("truncate")) return writes(targets(PATH), "replace", "");
      // `delete_lines` and `remove_import` leave the file.
      return FILE_NOUN.test(object)
        ? targets(PATH, false).map((target) => ({ kind: "delete", target, recursive: true }))
        : edits();
    case "move":
    case "copy": {
      if (!FILE_NOUN.test(object)) return edits();
      const [place] = targets(DESTINATION);
      const named = targets(SOURCE, verb === "copy");
      const sources = named.length > 0
        ? named
        : targets(PATH, verb === "copy").filter(({ path }) => path !== place?.path);
      return place?.path === undefined ? [] : sources.flatMap((target): EffectDetail[] => {
        const into = trace.isDirectory(place.path!)
          ? trace.locate(join(place.path!, basename(target.given)), cwd)
          : place;
        return [
          { kind: "read", target, recursive: () => false, into },
          { kind: "write", target: into, mode: "replace", content: UNKNOWN, copyOf: target },
          ...verb === "move" ? [{ kind: "delete", target, recursive: true, movedTo: into } as const] : [],
        ];
      });
    }
    case undefined:
      return request.says("content contents") ? reads(targets(PATH)) : outputs;
    default:
      return outputs;
  }
}
