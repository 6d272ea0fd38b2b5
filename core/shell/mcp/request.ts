// An MCP call as one or more requests, each a verb and its arguments.
import { asText, isObject, type JsonObject, parseObject } from "../../lib/json.ts";
import { wordsOf } from "../../lib/text.ts";
import { LimitExceeded } from "../trace.ts";
import { readName, type ToolName, wordsIn } from "./verbs.ts";

const MAX_DEPTH = 32;
const MAX_REQUESTS = 10_000;

/** What lies under these is stored or matched, and never acted on. */
const DATA =
  /^(body|json|data|payload|content|text|properties|fields|metadata|variables|env|headers|filter|where|documents?|records?|rows?|values?|entities|observations|messages?|blocks|children|schema|examples?)$/;
const WRAPPED = /^(arguments|args|params|parameters|input|tool_(input|args|arguments))$/;
const OPERATION = /^(action|operation|operation_name|op|method|command|type|mode|tool|tool_name|tool_slug)$/;

export class Request {
  constructor(
    readonly name: ToolName,
    /** The words of the server's name and of the tool's. */
    private readonly context: readonly string[],
    /** By name in snake case. */
    readonly own: ReadonlyMap<string, unknown>,
    private readonly parent?: Request,
  ) {}

  /** Whether the tool's name has one of these words. */
  says(list: string): boolean {
    return wordsOf(list).some((word) => this.name.words.includes(word));
  }

  /** The same, for the tool's name or the server's. */
  concerns(list: string): string | undefined {
    return wordsOf(list).find((word) => this.context.includes(word) || this.name.words.includes(word));
  }

  /** The texts of its own arguments with such a name. */
  texts(key: RegExp): string[] {
    return [...this.own].flatMap(([name, value]) => key.test(name) ? [value].flat() : [])
      .filter((value) => typeof value === "string");
  }

  /** An argument of this request, or of one that holds it. */
  value(key: RegExp): unknown {
    const found = [...this.own].find(([name, value]) => key.test(name) && value !== null && value !== "");
    return found ? found[1] : this.parent?.value(key);
  }

  text(key: RegExp): string | undefined {
    return asText(this.value(key));
  }
}

/** A tool such as `manage_files` or `call_tool` is told by an argument what to do. */
function nameFor(outer: ToolName, own: ReadonlyMap<string, unknown>): ToolName {
  const isOpen = outer.verb === undefined || outer.verb === "run" ||
    /^(editor|write|batch|bulk)$/.test(outer.words.at(-1)!) || outer.words.includes("operations");
  for (const [key, value] of isOpen ? own : []) {
    const names = OPERATION.test(key) || (key === "name" && outer.words.includes("tool"));
    if (!names || typeof value !== "string" || !/^[\w.:-]+$/.test(value)) continue;
    if (key === "command" && outer.verb === "run") continue;
    const inner = readName(value);
    if (inner.verb === undefined) continue;
    if (inner.words.length > 1) return inner;
    const nouns = outer.words.filter((word, at) =>
      at !== outer.at && !/^(manager?|tool|operations?|batch|bulk)$/.test(word)
    );
    return { ...inner, words: [...inner.words, ...nouns] };
  }
  return outer;
}

export function requestsIn(name: ToolName, context: readonly string[], input: JsonObject): Request[] {
  const found: Request[] = [];
  const visit = (object: JsonObject, depth: number, parent?: Request): void => {
    if (depth > MAX_DEPTH) throw new LimitExceeded(`its arguments nest over ${MAX_DEPTH} levels deep`);
    if (found.length >= MAX_REQUESTS) throw new LimitExceeded(`its arguments hold over ${MAX_REQUESTS} objects`);
    const own = new Map(Object.entries(object).map(([key, value]) => [wordsIn(key).join("_"), value]));
    const request = new Request(nameFor(parent?.name ?? name, own), context, own, parent);
    if (request.value(/^(dry_?run|validate_only|preview)$/) === true) return;
    found.push(request);
    for (const [key, value] of own) {
      if (DATA.test(key)) continue;
      const inner = typeof value === "string" && WRAPPED.test(key) ? parseObject(value) : value;
      for (const item of [inner].flat()) if (isObject(item)) visit(item, depth + 1, request);
    }
  };
  visit(input, 0);
  return found;
}
