// Asking for whole files, and reading them back.
import { asObject, asText } from "../lib/json.ts";
import { indentOf } from "../lib/text.ts";
import { fail, type Failure } from "./models/failure.ts";
import { objectIn, type Prompt } from "./models/replies.ts";

const MASK = "[redacted]";

export interface SourceFile {
  /** Relative to the project. */
  path: string;
  /** Undefined for a file that is yet to be made. */
  content?: string;
  /** The content as the model sees it, line for line. */
  masked: string;
}

export interface Draft {
  files: { path: string; content: string }[];
  dropped: string[];
  declined?: string;
}

export function draftPrompt(task: string, files: readonly SourceFile[]): Prompt {
  const system = "You edit source files. Make the smallest change that does the task, in the files given and no " +
    'others. Reply with one JSON object, {"files": [{"path": "...", "content": "..."}]}, that holds the whole new ' +
    `text of each file that you changed. Copy every line that holds ${MASK} exactly. If you cannot do the task well ` +
    'from what is given, reply {"declined": "the reason"}.';
  const parts = files.map(({ path, content, masked }) =>
    `<file path=${JSON.stringify(path)}${content === undefined ? " new" : ""}>\n${masked}</file>`
  );
  return { system, user: [task, ...parts].join("\n\n"), json: true };
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

/** Puts back what redaction hid, and the file's line ends. Undefined if a masked line cannot be told from another. */
function restore({ content = "", masked }: SourceFile, drafted: string): string | undefined {
  const originals = linesOf(content);
  const hidden = Map.groupBy(linesOf(masked).entries(), ([, line]) => line.trim());
  const lines = linesOf(drafted);
  const wanted = Map.groupBy([...lines.entries()].filter(([, line]) => line.includes(MASK)), ([, line]) => line.trim());
  for (const [text, places] of wanted) {
    const sources = (hidden.get(text) ?? []).map(([at]) => originals[at]!.trimStart());
    if (sources.length !== places.length && new Set(sources).size !== 1) return undefined;
    for (const [index, [at, line]] of places.entries()) {
      lines[at] = line.slice(0, indentOf(line)) + (sources[index] ?? sources[0]);
    }
  }
  if ((content === "" || content.endsWith("\n")) && lines.at(-1) !== "") lines.push("");
  return lines.join(content.includes("\r\n") ? "\r\n" : "\n");
}

export function readDraft(text: string, sources: readonly SourceFile[]): Draft | Failure {
  const reply = objectIn(text) ?? {};
  if (asText(reply.declined)) return { files: [], dropped: [], declined: String(reply.declined) };
  if (!Array.isArray(reply.files)) return fail("unstructured", "the reply holds no list of files");
  const files = new Map<string, string>();
  const dropped: string[] = [];
  for (const { path, content } of reply.files.map(asObject)) {
    if (typeof path !== "string" || typeof content !== "string") {
      return fail("unstructured", "a file in the reply has no path or no content");
    }
    const source = sources.find((each) => each.path === path.replace(/^\.\//, ""));
    if (!source) {
      dropped.push(path);
      continue;
    }
    const restored = restore(source, content);
    if (restored === undefined) return fail("unstructured", `the draft of ${path} rewrites a line that was redacted`);
    if (restored !== source.content) files.set(source.path, restored);
  }
  return { files: [...files].map(([path, content]) => ({ path, content })), dropped };
}
