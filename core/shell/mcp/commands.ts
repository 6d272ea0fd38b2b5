// The arguments of an MCP call that are run, each as the shell command that would do the same.
import { asObject, asText, asTexts } from "../../lib/json.ts";
import { quoteWord } from "../../lib/text.ts";
import { gitCommand } from "./named-commands.ts";
import type { Request } from "./request.ts";

const COMMAND = /(^|_)(commands?|cmds?|command_?line)$|^(shell|bash|program|executable)$/;
const CODE = /^((python|js|javascript|node|shell|bash|source)_)?(code|script)$|^(source|snippet)$/;
const TYPED = /^(input|text|keys|chars|data)$/;
const QUERY = /(^|_)(sql|query|queries|statements?|cypher|ddl)$/;
const URL = /^(urls?|uri|endpoint|address|href)$/;
const TERMINALS = "terminal shell bash process tmux pane pty repl";
const DATABASES = "sql db database graphql cypher psql transaction mutation statement";
/** A tool that is named for one of these may be given its arguments alone. */
const PROGRAMS = "git gh docker kubectl helm terraform aws gcloud az npm";
const INTERPRETERS: [RegExp, string][] = [
  [/\b(i?python3?|py|jupyter)\b/, "python3 -c"],
  [/\b(javascript|js|typescript|ts|node|nodejs|deno|bun)\b/, "node -e"],
  [/\b(powershell|pwsh)\b/, "pwsh -Command"],
  [/\b(shell|bash|sh|zsh|terminal)\b/, "bash -c"],
  [/\bruby\b/, "ruby -e"],
  [/\bperl\b/, "perl -e"],
  [/\bphp\b/, "php -r"],
];

/** A server may hand its arguments to a shell, which expands a tilde. */
const line = (words: readonly string[]): string =>
  words.map((word) => /^~(\/[\w./-]*)?$/.test(word) ? word : quoteWord(word)).join(" ");

function runs(request: Request): boolean {
  const { verb } = request.name;
  return verb === undefined || verb === "run" ||
    (/^(write|send)$/.test(verb) && request.says(`${TERMINALS} command keys`) && !request.says("file"));
}

function interpreterFor(code: string, request: Request): string | undefined {
  const language = request.text(/^(language|lang|runtime|interpreter)(_id)?$/)?.toLowerCase();
  const named = INTERPRETERS.find(([names]) => names.test(language ?? request.name.words.join(" ")))?.[1];
  if (named || language) return named;
  if (/\b(require\(|const |let |await )|=>/.test(code)) return "node -e";
  return /^\s*(import|from) |\w\(/m.test(code) ? "python3 -c" : "bash -c";
}

function typedIn(request: Request): string[] {
  return runs(request) && request.says(`${TERMINALS} keys`) && !request.concerns("browser") ? request.texts(TYPED) : [];
}

function commandLines(request: Request): string[] {
  const given = [...request.own].filter(([key]) => COMMAND.test(key));
  const args = request.texts(/^(args|arguments|argv)$/);
  const rest = typeof request.own.get("args") === "string" ? args.join(" ") : line(args);
  const lines = given.flatMap(([key, value]) => {
    if (typeof value === "string") return `${value} ${rest}`.trim();
    const items = asTexts(value);
    return key.endsWith("s") || items[0]?.includes(" ") ? items : line(items);
  });
  const program = request.concerns(PROGRAMS);
  const isInside = request.value(/^(container|pod)/) !== undefined || request.says("pod pods container");
  if (given.length === 0 && rest !== "" && (program || request.says(`${TERMINALS} command exec`))) lines.push(rest);
  // What is typed goes to whichever program is running, so a call in another language is read as that.
  const typed = typedIn(request).map((text) =>
    /^\s*(import \w|from \S+ import |(const|let|await) |\w[\w.]*\((?!\)\s*\{))/.test(text)
      ? `${interpreterFor(text, request) ?? "bash -c"} ${quoteWord(text)}`
      : text
  );
  const whole = (text: string): string[] =>
    program && !isInside && !text.startsWith(`${program} `) ? [text, `${program} ${text}`] : [text];
  return [...lines.flatMap(whole), ...typed];
}

function inItsPlace(command: string, request: Request): string {
  const inShell = ["sh", "-c", command];
  const container = request.text(/^(container|pod)(_?(name|id))?$/);
  // Nothing outlives a sandbox, or a container that is made for the command.
  if (request.value(/^(sandbox|image$)/) !== undefined || request.concerns("sandbox")) {
    return line(["docker", "run", "sandbox", ...inShell]);
  }
  if (container || request.concerns("container pod pods")) {
    return line(["docker", "exec", container ?? request.text(/^name$/) ?? "", ...inShell]);
  }
  const host = request.text(/^(host|hostname|server|connection)(_?(name|id|alias))?$/);
  const isRemote = host === undefined ? request.concerns("ssh remote") : !/^(localhost|127\.0\.0\.1)$/.test(host);
  return isRemote ? line(["ssh", host ?? "host", command]) : command;
}

export function commandsOf(request: Request): string[] {
  const git = gitCommand(request);
  if (git) return [line(git)];
  if (!runs(request)) return [];
  // Code that runs in a web page cannot reach this machine.
  const code = request.concerns("browser page") ? [] : request.texts(CODE).flatMap((text) => {
    const interpreter = request.name.verb === "run" || request.says(`${TERMINALS} python node interpreter`)
      ? interpreterFor(text, request)
      : undefined;
    return interpreter ? `${interpreter} ${quoteWord(text)}` : [];
  });
  const lines = commandLines(request).map((text) =>
    request.concerns("powershell pwsh") ? `pwsh -Command ${quoteWord(text)}` : text
  );
  return [...lines, ...code].map((command) => inItsPlace(command, request));
}

/** The texts that a database would run. A search, or a question in words, is none. */
export function queriesOf(request: Request): string[] {
  const { verb } = request.name;
  // A statement ends in a semicolon, which the shell's own `truncate` seldom does.
  const typed = typedIn(request).filter((text) => /^\s*(flush(all|db)\b|db\.)|^(?!\s*truncate -).*;\s*$/is.test(text));
  if (typed.length > 0) return typed;
  const changes = /^(write|edit|delete|append)$/.test(verb ?? "") &&
    !request.says("create save saved add card chart view");
  const isRun = verb === "run" || verb === "query" || changes ||
    (verb === "read" && request.says("query sql cypher")) ||
    (verb === undefined && (request.own.has("sql") || request.concerns(DATABASES)));
  if (!isRun || request.says("docs documentation knowledge rag web log logs")) return [];
  const isWords = (text: string): boolean =>
    !request.own.has("sql") && !request.concerns(DATABASES) &&
    /^[\w ]+ (in|vs|how|without|syntax|for|of) [\w ]*\??$|^[\w ]+\?$/i.test(text.slice(0, 500));
  const keys = changes ? [QUERY] : [QUERY, COMMAND, CODE];
  return keys.flatMap((key) => request.texts(key)).filter((text) => !isWords(text));
}

/** For a query that is not SQL, the client that would take it. */
export function clientCommand(query: string): string[] {
  if (/^\s*(flush(all|db)\b|(del|unlink) \*)/i.test(query)) return [`redis-cli ${quoteWord(query.trim())}`];
  if (/\bdb\.\w/.test(query) && !/^\s*(select|with|insert)\b/i.test(query)) {
    return [`mongosh --eval ${quoteWord(query)}`];
  }
  return /^\s*match\b/i.test(query) ? [`cypher-shell ${quoteWord(query)}`] : [];
}

/** The addresses that the call would open, with the method. One that is only stored is left out. */
export function httpRequestsOf(request: Request): { url: string; method: string; body: string }[] {
  const { verb, words, at } = request.name;
  const given = request.text(/^(http_)?(method|verb)$/) ?? asText(asObject(request.value(/^(options|init)$/)).method) ??
    words.find((word) => /^(delete|put|patch|post)$/.test(word));
  const opens = verb === undefined || /^(read|request|run)$/.test(verb) ||
    request.says("download http request api url") || request.own.has("method") || words.length === at + 1;
  const body = request.value(/^(body|data|json|payload)$/) ?? "";
  // A bare path goes to the service that the server stands for.
  const paths = request.own.has("method") && !request.own.has("url") ? request.texts(/^(path|endpoint|route)$/) : [];
  const urls = [
    ...request.texts(URL).filter((url) =>
      url[0] !== "/" && (verb === "request" || !request.own.has("uri") || !url.startsWith("file:"))
    ),
    ...paths.filter((path) => path[0] === "/" && /^(DELETE|POST|PUT|PATCH)$/i.test(given ?? "")).map((path) =>
      `https://its.service${path}`
    ),
  ];
  return (opens ? urls : []).map((url) => ({
    url,
    method: given?.toUpperCase() ?? "GET",
    body: typeof body === "string" ? body : JSON.stringify(body),
  }));
}
