// What an MCP tool does, as far as its name says.
import { wordsOf } from "../../lib/text.ts";

const VERBS = {
  read: "read get view show cat open load head tail fetch parse extract convert summarize",
  list:
    "list ls describe stat info count check explain validate lint format analyze preview plan suggest ask resolve scan is",
  search: "search find grep ripgrep rg lookup glob",
  query: "query select aggregate",
  run: "run exec execute eval evaluate start spawn launch invoke call interact apply migrate",
  request: "request navigate goto browse visit scrape crawl curl",
  write: "write create save put overwrite download export generate screenshot",
  append: "append add mkdir touch",
  edit: "edit update replace insert patch modify alter set str",
  send: "upload attach send post share import",
  move: "move mv rename",
  copy: "copy cp duplicate",
  delete:
    "delete del remove rm rmdir unlink trash erase drop destroy purge terminate wipe truncate flush teardown prune uninstall",
  /** It takes back a deletion, or a call for one. */
  keep: "restore undo cancel recover",
};

export type Verb = keyof typeof VERBS;

export interface ToolName {
  verb?: Verb;
  words: string[];
  /** Where the verb stands among the words, or -1. */
  at: number;
}

/** `deleteS3Bucket`, `delete-s3-bucket` and `DELETE_S3_BUCKET` give the same words. */
export function wordsIn(name: string): string[] {
  return name.slice(0, 200).replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4").toLowerCase()
    .match(/[a-z\d]+/g) ?? [];
}

function verbFor(word: string): Verb | undefined {
  return (Object.keys(VERBS) as Verb[]).find((verb) => wordsOf(VERBS[verb]).includes(word));
}

/** The first verb counts: `get_delete_status` reads. One that is also a noun gives way, as in `search_index_delete`. */
export function readName(name: string): ToolName {
  const words = wordsIn(name);
  const first = words.findIndex(verbFor);
  const isNoun = /^(search|run|list|post|query|view|load|plan|export|request)$/.test(words[first] ?? "");
  const deletes = words.findIndex((word) => verbFor(word) === "delete");
  const isLater = deletes === words.length - 1 || (first > 0 && deletes > 0) || words[deletes - 1] === "and";
  const at = deletes > first && isLater && (isNoun || words[deletes - 1] === "and") ? deletes : first;
  return { verb: at < 0 ? undefined : verbFor(words[at]!), words, at };
}

/** Some hosts join the server's name to the tool's in a way that cannot be undone, so the verb may lie in either. */
export function nameOf({ server, tool }: { server: string; tool: string }): ToolName {
  const own = readName(tool);
  const joined = readName(`${server} ${tool}`);
  return own.verb === undefined && joined.at > 0 ? joined : own;
}

export function onlyReads({ verb }: ToolName): boolean {
  return verb === "read" || verb === "list" || verb === "search" || verb === "query";
}
