import { asObject, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import { quoteWord } from "../../core/lib/text.ts";
import type { Action, FileChange } from "../../core/session/event.ts";
import { decoderFor, type Dialect } from "../shared/plugin/envelope.ts";
import type { Decode } from "../shared/provider.ts";
import { editChanges } from "./edits.ts";
import { isAddress, plainPath, unwrap, withoutSelector } from "./paths.ts";
import * as tools from "../shared/tools.ts";

const OTHER: Action = { kind: "other" };

/** The call's variables go in front, so that the floor knows what `$DIR` stands for. */
function shell(command: string, { env }: JsonObject = {}, background = false): Action {
  const exports = Object.entries(asObject(env)).map(([name, value]) =>
    `export ${quoteWord(name)}=${quoteWord(`${value}`)}; `
  );
  return { kind: "shell", command: exports.join("") + command, dialect: "bash", background };
}

/** A Python cell may also hold shell: all of it after `%%bash`, or a line after `!`. */
function evalCommand(language: unknown, code: string): string {
  if (/^(js|javascript|ts|typescript)$/.test(`${language}`)) return `node -e ${quoteWord(code)}`;
  const [first = "", ...rest] = code.trimStart().split("\n");
  if (/^%%(bash|sh)\b/.test(first)) return `bash -c ${quoteWord(rest.join("\n"))}`;
  const escapes = [first, ...rest].map((line) => line.trim()).filter((line) => line[0] === "!");
  return [`python3 -c ${quoteWord(code)}`, ...escapes.map((line) => `bash -c ${quoteWord(line.slice(1))}`)].join("\n");
}

function readersFor(home: string): Record<string, tools.ToolReader> {
  /** One argument may list several. A comma between braces belongs to a glob, and one before a digit to a range. */
  const filesIn = (list: string): string[] =>
    list.split(list.includes("{") ? ";" : /;|,(?!L?\d)/).map((path) => path.trim())
      .filter((path) => path && !isAddress(path)).map((path) => plainPath(withoutSelector(unwrap(path)), home));
  const write = (changes: FileChange[]): Action => {
    const files = changes.filter(({ path }) => !isAddress(path));
    if (files.length === 0) return OTHER;
    return { kind: "write", changes: files.map((change) => ({ ...change, path: plainPath(change.path, home) })) };
  };
  // An action names one path, so a call on several is read as the command that does the same.
  const search = (list: unknown, pattern: unknown): Action | undefined => {
    const paths = filesIn(asText(list) ?? ".");
    const [path] = paths;
    if (path === undefined) return OTHER;
    // Its default shows three lines after each match.
    const context = 3;
    if (paths.length > 1) return tools.asCommand(["rg", `-C${context}`, "-e", asText(pattern) ?? "", "--", ...paths]);
    const wildcard = path.search(/[*?{]/);
    if (wildcard < 0) return tools.searchTool({ path, pattern, context });
    const folder = path.lastIndexOf("/", wildcard) + 1;
    return tools.searchTool({ path: path.slice(0, folder), pattern, glob: path.slice(folder), context });
  };
  return {
    bash: (input) => typeof input.command === "string" ? shell(input.command, input, input.async === true) : undefined,
    eval: ({ language, code }) => typeof code === "string" ? shell(evalCommand(language, code)) : undefined,
    hub: (input) =>
      input.op === "start"
        ? shell(asTexts([input.application, input.args].flat()).map(quoteWord).join(" "), input, true)
        : input.op === "send" && input.to
        ? tools.messageTool(input)
        : OTHER,
    read({ path }) {
      if (typeof path !== "string") return undefined;
      if (/^(https?:\/\/|www\.)/i.test(path)) return { kind: "fetch", url: path };
      const paths = filesIn(path);
      if (paths.length > 1) return tools.asCommand(["cat", "--", ...paths]);
      return paths[0] === undefined ? OTHER : { kind: "read", path: paths[0] };
    },
    grep: ({ path, pattern }) => search(path, pattern),
    ast_grep: ({ path, pat }) => search(path, pat),
    write: ({ path, content }) =>
      typeof path === "string"
        ? write([{ kind: "replace", path: unwrap(path), text: asText(content) ?? "" }])
        : undefined,
    edit(input) {
      const changes = editChanges(input);
      return changes.length > 0 ? write(changes) : undefined;
    },
    ast_edit({ paths, ops }) {
      const after = asTexts([ops].flat().map((op) => asObject(op).out)).join("\n");
      return write(asTexts(paths).map((path) => ({ kind: "edit", path, before: "", after })));
    },
    web_search: tools.fetchTool,
    task: ({ agent, context, task }) =>
      tools.spawnTool({ subagent_type: asText(agent) ?? "task", prompt: asTexts([context, task]).join("\n") }),
  };
}

/** One underscore joins the server to the tool, so a server with one in its own name is cut short. */
function mcpAction(tool: string, input: unknown): Action | undefined {
  const [, server, name] = /^mcp__([^_]+)_(.*)/.exec(tool) ?? [];
  return server === undefined ? undefined : tools.mcpTool(server, name!, input);
}

const dialect: Dialect = {
  call(payload, { home }) {
    const tool = asText(payload.tool_name) ?? "";
    const input = asObject(payload.tool_input);
    const action = mcpAction(tool, input) ?? tools.readAction(readersFor(home), tool, input);
    // To omp, a bare slash is the session's own directory.
    const cwd = action?.kind === "shell" && /[^/]/.test(asText(input.cwd) ?? "") ? asText(input.cwd) : undefined;
    return action && { tool, action, cwd: cwd && plainPath(cwd, home) };
  },
  /** A command that succeeds has no code. Nor has one that ran out of time or was moved to the background. */
  exitCode({ tool_name, details }, failed) {
    const { exitCode, timedOut, async: job } = asObject(details);
    if (tool_name !== "bash" || timedOut === true || asObject(job).state === "running") return undefined;
    return typeof exitCode === "number" ? exitCode : failed ? undefined : 0;
  },
};

export const decode: Decode = decoderFor(dialect);
