import { basename, dirname, join } from "../../../lib/paths.ts";
import { before, matches, sections } from "../sections.ts";
import { locate, ownSite } from "../sites.ts";
import type { Failure, Format, Place, Site } from "../types.ts";

const PACKAGE = /^(ok|FAIL|\?) {0,3}\t(\S+)(.*)$/s;
/** Under `-v` a test's log follows its `===` line, and otherwise its `---` line. */
const TEST = /^ *(?:=== (?:RUN|CONT|NAME|PAUSE) +|--- (FAIL|PASS|SKIP): )(\S+)/;
const LOG = /^\s+(\S{1,400}\.go):(\d{1,9}): ?/;
const PANIC = /^(?:panic|fatal error): /;
const FRAME = /^\t((?:[A-Za-z]:)?\/.+\.go):(\d{1,9})(?: |$)/;
const STANDARD = /\/src\/(?:runtime|testing|time|sync|reflect|internal|net|os)\//;

interface Package {
  summary?: RegExpExecArray;
  lines: string[];
}

function packagesOf(lines: readonly string[]): Package[] {
  const packages: Package[] = [{ lines: [] }];
  for (const line of lines) {
    const summary = PACKAGE.exec(line);
    if (summary) {
      packages.at(-1)!.summary = summary;
      packages.push({ lines: [] });
    } else packages.at(-1)!.lines.push(line);
  }
  return packages;
}

function framesOf(lines: readonly string[]): Site[] {
  return matches(lines, FRAME).map(([, file, line]) => ({ file: file!, line: Number(line) }));
}

/** A log names only its file, and the output never says where the module's path ends, so this is a best guess. */
function directoryOf({ summary, lines }: Package, { cwd }: Place): string {
  const inStack = framesOf(lines).find(({ file }) => file.endsWith("_test.go"));
  if (inStack) return dirname(inStack.file);
  const parts = summary?.[2]?.split("/") ?? [];
  const hosted = /^(?:github\.com|gitlab\.com|bitbucket\.org)$/.test(parts[0] ?? "");
  const named = parts.indexOf(basename(cwd), hosted ? 2 : 0);
  const inside = named >= 0 ? parts.slice(named + 1) : hosted ? parts.slice(3) : [];
  return join(cwd, inside.slice(/^v\d+$/.test(inside[0] ?? "") ? 1 : 0).join("/"));
}

function panicOf(lines: readonly string[], place: Place): Failure {
  const inRoot = (file: string) => file.startsWith(join(place.root, ""));
  const frames = framesOf(lines).filter(({ file }) => inRoot(file) || !STANDARD.test(file));
  return { site: ownSite(frames, place), text: [lines[0]!.replace(/ \[recovered[a-z, ]{0,20}\]$/, "")] };
}

function failuresOf(pack: Package, place: Place): Failure[] {
  const logs = new Map<string, string[]>();
  const failed: string[] = [];
  const parents = new Set<string>();
  const tested = before(pack.lines, PANIC);
  for (const { head: [, verdict, name], body } of sections(tested, TEST, (line) => /^(?:FAIL|PASS)$/.test(line))) {
    if (!logs.has(name!)) logs.set(name!, []);
    for (const line of body) logs.get(name!)!.push(line);
    if (verdict !== "FAIL") continue;
    failed.push(name!);
    parents.add(name!.slice(0, Math.max(0, name!.lastIndexOf("/"))));
  }
  const directory = directoryOf(pack, place);
  const failures = [...new Set(failed)].flatMap((name): Failure[] => {
    const all = logs.get(name)!;
    const first = all.findIndex((line) => LOG.test(line));
    if (first < 0) return parents.has(name) ? [] : [{ name, text: all }];
    const [, file, line] = LOG.exec(all[first]!)!;
    return [{
      name,
      site: locate({ file: file!, line: Number(line) }, { ...place, cwd: directory }),
      text: all.slice(first).map((line) => line.replace(LOG, "")).filter((line) => !/^\s*Error Trace:/.test(line)),
    }];
  });
  const crash = pack.lines.slice(tested.length);
  if (!crash.some((line) => line.startsWith("goroutine "))) return failures;
  // A panic follows the verdict of the test it ended. A timeout has no verdict, and lists what was running.
  const running = crash[1]?.trim() === "running tests:" ? crash[2]?.trim().split(" ")[0] : undefined;
  const name = running ?? (/^ *--- FAIL|^ {4}/.test(tested.at(-1) ?? "") ? failed.at(-1) : undefined);
  return [...failures.filter((failure) => failure.name !== name), { ...panicOf(crash, place), name }];
}

export const goTest: Format = {
  read: (lines, place) => packagesOf(lines).flatMap((pack) => failuresOf(pack, place)),
};
