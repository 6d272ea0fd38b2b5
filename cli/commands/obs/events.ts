// The last rows of a plane, for a person (`live`) or as they are stored (`events`).
import { asObject, type JsonObject, parseObject } from "../../../core/lib/json.ts";
import { clip, compareText, printable } from "../../../core/lib/text.ts";
import { localTime } from "../../../core/lib/time.ts";
import { lastLines, type Line, linesOfFile, markOf } from "../../../platform/os/lines.ts";
import { pause, writeStdout } from "../../../platform/os/system.ts";
import { paint, print, printError, printJson } from "../../../platform/os/terminal.ts";
import { spoolFile } from "../../../platform/records/records.ts";
import { statePlaces } from "../../../platform/session/project-files.ts";
import { countArgument, currentProject, type Invocation, UsageError } from "../../kit/command.ts";

const POLL_MS = 300;
const MAX_VALUE_CHARS = 100;

/** Each plane, and what to say when it is empty. */
const PLANES: Record<string, string> = {
  signal: "Nothing is recorded here yet.",
  debug: "The debug plane is empty. It is written under TLC_DEBUG=1 or obs.includePayloads.",
  audit: "The audit plane is empty. It is written under obs.includePayloads.",
  spool: "The spool is empty. It is written under obs.globalSpool.",
};

function filesOf(plane: string, invocation: Invocation): string[] {
  if (plane === "spool") return [spoolFile(invocation.machine)];
  return statePlaces(currentProject(invocation), `${plane === "signal" ? "obs" : plane}.jsonl`);
}

/** The spool wraps each row. */
function unwrapped(stored: JsonObject): JsonObject {
  return "record" in stored ? asObject(stored.record) : stored;
}

function timeOf(stored: JsonObject): string {
  return String(unwrapped(stored).ts);
}

function describe(stored: JsonObject): string {
  const { provider, kind, event, model, attrs, gen_ai, payload } = unwrapped(stored);
  const facts = Object.entries({ model, ...asObject(attrs ?? payload), ...asObject(gen_ai) })
    .filter(([key, value]) => value !== undefined && value !== "" && key !== "call" && key !== "cwd")
    .map(([key, value]) => {
      const isWord = typeof value === "string" && !/[\s"]/.test(value);
      return `${key}=${clip(isWord ? value : JSON.stringify(value), MAX_VALUE_CHARS)}`;
    });
  return [
    paint("dim", localTime(timeOf(stored))),
    printable([stored.project, provider].filter(Boolean).join(" ")),
    paint(kind === "policy.deny" || kind === "adapter.error" ? "red" : "bold", printable(String(kind ?? event))),
    printable(facts.join(" ")),
  ].join("  ").trimEnd();
}

/** JSON leaves some terminal controls unescaped, and `printable` writes those as JSON would. */
function asStored(stored: JsonObject): string {
  return printable(JSON.stringify(stored));
}

async function list(invocation: Invocation, fallback: number, show: (stored: JsonObject) => string): Promise<void> {
  const { args, flags } = invocation;
  const plane = String(flags.plane ?? "signal");
  if (!Object.hasOwn(PLANES, plane)) throw new UsageError(`--plane is one of ${Object.keys(PLANES).join(", ")}.`);
  const count = countArgument(args[0], fallback);
  const paths = filesOf(plane, invocation);
  const marks = new Map<string, string>();
  const read = (linesIn: (path: string) => Iterable<Line>): JsonObject[] =>
    paths.flatMap((path) => {
      const lines = [...linesIn(path)];
      if (lines.length > 0) marks.set(path, markOf(lines.at(-1)!));
      return lines.map(({ text }) => parseObject(text)).filter((stored) => stored !== undefined);
    }).sort((a, b) => compareText(timeOf(a), timeOf(b)));
  const events = read((path) => lastLines(path, count)).slice(-count);
  if (flags.json && !flags.follow) return printJson({ project: currentProject(invocation).root, plane, events });
  const line = flags.json ? asStored : show;
  if (events.length > 0) print(events.map(line).join("\n"));
  else printError(PLANES[plane]!);
  while (flags.follow) {
    await pause(POLL_MS);
    const fresh = read((path) => linesOfFile(path, marks.get(path)));
    try {
      writeStdout(fresh.map((stored) => `${line(stored)}\n`).join(""));
    } catch {
      // The reader has left, as `head` does.
      return;
    }
  }
}

export function live(invocation: Invocation): Promise<void> {
  return list(invocation, 40, describe);
}

export function events(invocation: Invocation): Promise<void> {
  return list(invocation, 50, asStored);
}
