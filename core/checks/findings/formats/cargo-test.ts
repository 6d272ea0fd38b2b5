import { before, matches, sections } from "../sections.ts";
import { ownSite, siteOf } from "../sites.ts";
import type { Failure, Format, Place } from "../types.ts";

const CAPTURED = /^---- (.+) stdout ----$/;
const PANIC = /^thread '([^']+)'(?: \(\d+\))? panicked at (.+):$/;
const FAILED = /^test (.+) \.\.\. FAILED$/;
const END = /^(?:failures:$|successes:$|test result: )/;
const AFTER_PANIC = /^(?:$|note: run with|stack backtrace:|test .+ \.\.\. |\S+ --- FAILED)/;

function failureOf(name: string, lines: readonly string[], place: Place): Failure {
  // A doc test panics at a line of the program generated from it.
  const doc = /^(\S+) - .*\(line (\d{1,9})\)$/.exec(name);
  const example = doc ? { file: doc[1]!, line: Number(doc[2]) } : undefined;
  const at = lines.findLastIndex((line) => PANIC.test(line));
  if (at < 0) {
    const said = lines.findLast((line) => /^(?:Error|note): /.test(line)) ?? lines.findLast(Boolean) ?? "";
    return { name, site: ownSite([example, siteOf(said.split(" at ")[1] ?? "")], place), text: [said] };
  }
  const frames = [PANIC.exec(lines[at]!)![2]!, ...matches(lines, /^ +at (.+)$/).map((frame) => frame[1]!)];
  return {
    name,
    site: ownSite([example, ...frames.map(siteOf)], place),
    text: before(lines.slice(at + 1), AFTER_PANIC),
  };
}

export const cargoTest: Format = {
  read(lines, place) {
    const failed = new Set([
      ...matches(lines, FAILED).map(([, name]) => name!.replace(/ - (?:should panic|compile(?: fail)?)$/, "")),
      ...sections(lines, /^failures:$/, (line) => !line.startsWith("    "))
        .flatMap(({ body }) => body.map((name) => name.trim())),
    ]);
    const captured = sections(lines, CAPTURED, (line) => END.test(line))
      .map(({ head, body }) => ({ name: head[1]!, body }));
    const uncaptured = sections(lines, PANIC, (line) => END.test(line) || CAPTURED.test(line))
      .map(({ head, body }) => ({ name: head[1]!, body: [head.input, ...body] }));
    const reported = new Set(captured.map(({ name }) => name));
    const reports = [...captured, ...uncaptured.filter(({ name }) => !reported.has(name))]
      .filter(({ name }) => failed.has(name));
    for (const { name } of reports) failed.delete(name);
    return [
      // The compiler's own error says more about a doc test that does not build.
      ...reports.filter(({ body }) => !body.some((line) => line.startsWith("Couldn't compile the test")))
        .map(({ name, body }) => failureOf(name, body, place)),
      ...[...failed].map((name) => failureOf(name, [], place)),
    ];
  },
};
