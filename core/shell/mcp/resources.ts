// Whether an MCP call deletes a whole resource of some service, and not one entry in it.
import { isObject } from "../../lib/json.ts";
import { wordsOf } from "../../lib/text.ts";
import { isSharedBranch } from "../code/forge-api.ts";
import { isDisposable } from "../code/sql.ts";
import type { Request } from "./request.ts";
import { readName, type ToolName, wordsIn } from "./verbs.ts";

const WHOLE = wordsOf(
  `repository repo project organization org workspace account tenant team database db schema table collection index
  keyspace dataset warehouse catalog bucket volume disk snapshot backup branch release package registry cluster
  namespace instance server vm droplet machine stack deployment service app application site website environment
  function worker pipeline workflow dashboard datasource board space channel calendar base drive vault secret queue
  topic stream zone domain dns network vpc balancer infrastructure store pvc pv statefulset spreadsheet
  user customer gist certificate cert credential webhook tunnel distribution monitor filesystem`,
);
/** The last word alone would name one entry. */
const WHOLE_PAIR = new RegExp(
  `^(${
    [
      "(resource|log|security) group",
      "(dns|domain|zone) record",
      "record set",
      "(blob|storage) container",
      "volume claim",
      "stateful set",
      "(node|user) pool",
      "recovery point",
      "feature flag",
      "(api|access|deploy|ssh|kms) key",
      "(env|environment|project|repo|repository|action|ci|config) (env|var|variable)",
    ].join("|")
  })$`,
);
const GROUP = /^(channel|team|group|role|conversation|project|board|list|issue|task)(_?(id|name|slug|key))?$/;
/** A table in one of these is a part of it. */
const DOCUMENT = /^(doc|document|file|filepath|filename|page|slide|presentation|sheet|workbook)(_|$)/;
const KIND = /^((resource|object|entity)_?(type|kind)?|kind|type)$/;
const FILLER = /^(an?|the|one|all|many|multiple|permanently|force|tool|v\d|api)$/;

function singular(word: string): string {
  return WHOLE.includes(word)
    ? word
    : word.replace(/ies$/, "y").replace(/(?<=ch|x)es$|s$/, "").replace("indice", "index");
}

/** What the verb acts on: `item` in `delete_project_item`, `user` in `remove_user_from_team`, `repo` in `repos_delete`. */
export function objectOf({ words, at }: ToolName): string[] {
  const after = words.slice(at + 1);
  const end = after.findIndex((word) => /^(from|in|by|for|of|on|at|with|to|and)$/.test(word));
  const nouns = (list: string[]): string[] =>
    list.filter((word, index) => !FILLER.test(word) || (word === "api" && /^keys?$/.test(list[index + 1] ?? "")));
  const named = nouns(end < 0 ? after : after.slice(0, end));
  return (named.length > 0 ? named : nouns(words.slice(0, at))).map(singular);
}

function wholeIn(object: readonly string[]): string | undefined {
  const last = object.at(-1) ?? "";
  const pair = object.slice(-2).join(" ");
  if (WHOLE_PAIR.test(pair)) return pair;
  return WHOLE.includes(last) ? last : undefined;
}

/** Whether the thing only leaves a group or a list, and goes on existing. */
function onlyDetaches(request: Request, last: string): boolean {
  if (/^(user|customer)$/.test(last)) {
    return request.says("from") || request.value(/^(table|collection)/) !== undefined ||
      (request.says("remove") && (request.value(GROUP) !== undefined || objectOf(request.name).length > 1)) ||
      request.says("channel team group role");
  }
  return request.says("remove") && request.says("from") &&
    request.says("team group list favorite favorites favourites collection installation view");
}

/** As with `git push --delete`. A database's branch holds data, and always counts. */
function isTopicBranch(request: Request): boolean {
  const branch = request.text(/^(branch(_name)?|ref|name)$/);
  const isGit = request.value(/^(repo|repository)(_|$)/) !== undefined || request.concerns("git github gitlab");
  return Boolean(isGit) && branch !== undefined && !isSharedBranch(branch) && request.value(/^force$/) !== true;
}

function isEmpty(filter: unknown): boolean {
  return filter === undefined || filter === "{}" || (isObject(filter) && Object.keys(filter).length === 0);
}

/** What would go, to follow the tool's name in a sentence. */
export function resourceLoss(request: Request, isRemote: boolean): string | undefined {
  const { name } = request;
  if (request.says("flushall flushdb")) return "empties a database";
  if (isDisposable(request.text(/^(database|db)(_?name)?$/) ?? request.text(/^name$/))) return;
  if (request.says("migrate") && request.says("reset fresh")) return "empties a database";
  if (name.verb === undefined && request.says("reset clear empty")) {
    const resetsBranch = request.says("reset") && request.says("branch parent") && !request.says("password");
    if (resetsBranch && request.value(/^branch_id/) !== undefined) return "discards the data in a branch";
    const store = name.words.map(singular).findLast((word) =>
      !FILLER.test(word) && !/^(reset|clear|empty)$/.test(word)
    );
    return /^(database|db|table|collection|bucket|queue)$/.test(store ?? "") ? `empties a whole ${store}` : undefined;
  }
  if (name.verb !== "delete") return;
  const object = objectOf(name);
  const last = object.at(-1) ?? "";
  if (onlyDetaches(request, last) || (last === "branch" && isTopicBranch(request))) return;
  if (last === "record" && request.value(/^(hosted_)?zone|^domain/) !== undefined) return "deletes a DNS record";
  if (last === "table" && request.value(DOCUMENT) !== undefined) return;
  // A table's index is built again from its rows, and an app on a device from its source.
  if (last === "index" && request.value(/^(table|collection)/) !== undefined) return;
  if (/^app/.test(last) && (request.says("terminate uninstall") || request.value(/^(bundle|package|device)/))) return;
  if (request.says("uninstall")) return request.concerns("helm") && "uninstalls a release";
  if (request.says("flush") && !/^(db|database|)$/.test(last)) return;
  const namesNothing = /^(|resource|object|kubectl|k8|kubernete)$/.test(last);
  const kind = wholeIn(object) ??
    (namesNothing ? wholeIn(wordsIn(request.text(KIND) ?? "").map(singular)) : undefined);
  if (kind) return `deletes a whole ${kind}`;
  if (request.says("destroy teardown") && request.concerns("terraform tofu pulumi cdk")) {
    return "destroys infrastructure";
  }
  const takesFolder = /^(folder|directory)$/.test(last) ||
    (last === "object" && (request.own.has("prefix") || request.own.get("recursive") === true));
  if (isRemote && takesFolder) return "deletes a whole folder of a remote service";
  const holdsData = /^(|data|record|row|document|object|item|entry|key|file|user|message|email|memory|container)$/;
  if (request.says("all") && holdsData.test(last)) return `deletes every ${last || "entry"}`;
  const store = request.text(/^(collection|table)(_name)?$/) !== undefined;
  const picks = [...request.own].some(([key, value]) =>
    !/^(collection|table|database|db|schema|project|connection)(_name|_id)?$/.test(key) && !isEmpty(value)
  );
  return store && !picks ? "deletes every row" : undefined;
}

/** The same, for the fields of a GraphQL mutation. */
export function mutationLoss(query: string): string | undefined {
  if (!/^\s*mutation\b/.test(query)) return;
  for (const [, field] of query.replace(/"(?:[^"\\]|\\.)*"/g, "").matchAll(/[{:)}]\s*(\w+)\s*\(/g)) {
    const name = readName(field!);
    const kind = name.verb === "delete" && wholeIn(objectOf(name));
    if (kind) return `deletes a whole ${kind}`;
  }
}
