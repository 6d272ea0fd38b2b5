// Reads a makefile's targets. What only make could work out is left as an unknown shell variable.
import { wordsOf } from "../../lib/text.ts";
import type { Folder } from "../../session/folder.ts";
import type { Task, TaskFile } from "./tasks.ts";

const MAX_EXPANSIONS = 50_000;
const MAX_INCLUDES = 16;
const MAX_VALUE_CHARS = 20_000;
const UNKNOWN_VALUE = "${MAKE_VALUE}";
const ASSIGNMENT = /^(?:(?:export|override) +)*([\w.-]+)\s*([:?+!]*)=\s*(.*)/;

export interface Makefile extends TaskFile {
  /** What a bare `make` builds. */
  goal?: string;
  /** A recipe's lines share one shell. */
  isOneShell: boolean;
  exported: Map<string, string>;
}

/** Where the bracket that opens at `start` closes. */
function closing(text: string, start: number): number {
  const [open, close] = text[start] === "(" ? "()" : "{}";
  for (let at = start, depth = 0; at < text.length; at++) {
    if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at;
  }
  return text.length;
}

class Variables {
  readonly values = new Map([["MAKE", "make"], ["RM", "rm -f"]]);
  private expansions = 0;

  constructor(private readonly given: ReadonlyMap<string, string>) {}

  get(name: string): string | undefined {
    return this.given.get(name) ?? this.values.get(name);
  }

  assign(name: string, how: string, text: string): void {
    const before = this.values.get(name);
    if (how === "?" && before !== undefined) return;
    const value = how === "!" ? `$(shell ${text})` : how[0] === ":" ? this.expand(text).replaceAll("$", "$$$$") : text;
    this.values.set(name, how === "+" && before ? `${before} ${value}` : value);
  }

  /** Gives shell text. `unset` stands for a variable that the makefile does not set. */
  expand(text: string, unset = (name: string) => `\${${name}}`, depth = 0): string {
    let result = "";
    let from = 0;
    for (let at = text.indexOf("$"); at >= 0 && result.length < MAX_VALUE_CHARS; at = text.indexOf("$", from)) {
      const isBracketed = /[({]/.test(text[at + 1] ?? "");
      const end = isBracketed ? closing(text, at + 1) : at + 1;
      const name = isBracketed ? text.slice(at + 2, end) : text[end] ?? "$";
      result += text.slice(from, at) + (name === "$" ? "$" : this.valueOf(name, unset, depth + 1));
      from = end + 1;
    }
    return result + text.slice(from);
  }

  private valueOf(name: string, unset: (name: string) => string, depth: number): string {
    if (depth > 16 || ++this.expansions > MAX_EXPANSIONS) return UNKNOWN_VALUE;
    const [, call, argument = ""] = /^(shell|wildcard|strip|abspath|realpath|call) +(.*)/s.exec(name) ?? [];
    if (call === "call") {
      const [macro = "", ...args] = argument.split(",");
      const body = this.get(macro.trim())?.replace(/\$\(?(\d)\)?/g, (_, index) => args[index - 1] ?? "");
      return body === undefined ? UNKNOWN_VALUE : this.expand(body, unset, depth);
    }
    if (call) {
      return call === "shell" ? `$(${this.expand(argument, unset, depth)})` : this.expand(argument, unset, depth);
    }
    const value = this.get(name);
    if (value !== undefined) return this.expand(value, unset, depth);
    return name === "CURDIR" ? "${PWD}" : /^[a-z_]\w*$/i.test(name) ? unset(name) : UNKNOWN_VALUE;
  }

  /** Undefined when only make could tell. */
  holds(keyword: string, test: string): boolean | undefined {
    if (keyword.endsWith("def")) return Boolean(this.get(test.trim())) === (keyword === "ifdef");
    const sides = /^\(([^,]*),(.*)\)\s*$/.exec(test)?.slice(1).map((side) => this.expand(side, () => "").trim());
    return sides && !sides.join().includes("$") ? (sides[0] === sides[1]) === (keyword === "ifeq") : undefined;
  }
}

/** The lines that make would read, with those of included files. A condition that is not known keeps both branches. */
function* activeLines(folder: Folder, file: string, variables: Variables, seen: Set<string>): Generator<string> {
  if (seen.has(file) || seen.add(file).size > MAX_INCLUDES) return;
  const conditions: { isOn: boolean; wasTaken: boolean }[] = [];
  const text = folder.text(file).replace(/\\\n\s*/g, " ");
  const lines = text.split("\n").values();
  for (const raw of lines) {
    const line = raw.startsWith("\t") ? raw : raw.replace(/(^|\s)#.*/, "").trimEnd();
    const [, otherwise, keyword, test = ""] = /^ *(else\b(?!:) *)?(?:(ifn?eq|ifn?def)\b(?!:) *(.*))?/.exec(line)!;
    if (otherwise || keyword) {
      const wasTaken = otherwise ? conditions.pop()?.wasTaken ?? false : false;
      const holds = keyword ? variables.holds(keyword, test) : true;
      conditions.push({ isOn: !wasTaken && holds !== false, wasTaken: wasTaken || holds === true });
    } else if (/^ *endif\b(?!:)/.test(line)) conditions.pop();
    else if (!conditions.every(({ isOn }) => isOn)) continue;
    else if (line.startsWith("define ")) {
      const body: string[] = [];
      for (let next = lines.next(); !next.done && next.value.trim() !== "endef"; next = lines.next()) {
        body.push(next.value);
      }
      variables.assign(wordsOf(line)[1] ?? "", "", body.join("\n"));
    } else if (/^[-s]?include /.test(line)) {
      // A dotenv file's values must not find their way into a message.
      const names = wordsOf(variables.expand(line)).slice(1).filter((name) => !/(^|[./])env(\.|$)/.test(name));
      for (const name of names) yield* activeLines(folder, name, variables, seen);
    } else if (line.trim() !== "") yield line;
  }
}

/** `given` holds the variables of the command line. */
export function makeTargets(
  folder: Folder,
  file = folder.first("GNUmakefile", "makefile", "Makefile") ?? "Makefile",
  given: ReadonlyMap<string, string> = new Map(),
): Makefile {
  const variables = new Variables(given);
  const tasks = new Map<string, Task>();
  const exports: string[] = [];
  let open: Task[] = [];
  for (const line of activeLines(folder, file, variables, new Set())) {
    const [, name, how = "", value = ""] = ASSIGNMENT.exec(line.trimStart()) ?? [];
    if (/^\s/.test(line) && open.length > 0 && (line[0] === "\t" || !name)) {
      for (const task of open) task.body += `${line}\n`;
    } else if (name) {
      variables.assign(name, how, value);
      if (line.startsWith("export ")) exports.push(name);
      open = [];
    } else {
      // An `=` makes it a variable of one target.
      const [, targets = "", needs = "", inline] = /^([^:=]+)::?([^=;]*)(?:;(.*))?$/.exec(line) ?? [];
      open = wordsOf(variables.expand(targets)).map((target) => {
        const task = tasks.get(target) ?? { body: "", needs: [] };
        if (inline) task.body += `${inline}\n`;
        task.needs.push(...wordsOf(variables.expand(needs)));
        tasks.set(target, task);
        return task;
      });
    }
  }
  const phony = new Set(tasks.get(".PHONY")?.needs);
  for (const [name, task] of tasks) {
    variables.values.set("@", name);
    task.body = task.body.split("\n").map((line) => variables.expand(line)).join("\n").replace(/^[ \t@+-]+/gm, "");
    if (task.needs.length === 0 && !phony.has(name) && folder.has(name)) {
      task.flaw = `it is not .PHONY, so make finds "${name}" up to date and runs nothing`;
    }
  }
  return {
    file,
    noun: "target",
    tasks,
    goal: variables.get(".DEFAULT_GOAL") ?? [...tasks.keys()].find((name) => !/^\.|%/.test(name)),
    isOneShell: tasks.has(".ONESHELL"),
    exported: new Map([...exports, ...given.keys()].map((name) => [name, variables.expand(`$(${name})`)])),
  };
}
