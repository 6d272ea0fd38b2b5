// Says what was done to tests.
import { isTestFile } from "../changes.ts";
import type { Finding } from "../findings/index.ts";
import type { CheckChange } from "../result.ts";
import { type Block, testsIn, withoutDecorators } from "./blocks.ts";
import type { CheckSide } from "./check-side.ts";
import { historiesOf, historyBehind, type TestHistory } from "./history.ts";
import { difference, linesOf, namesIn, textOf, without } from "./lines.ts";
import { isLoadError } from "./load-errors.ts";
import { markerFinder } from "./markers.ts";
import { gainsSkip, isEmptied, isPlumbing, replacesSubject, weakening } from "./signs.ts";
import type { Edit } from "./types.ts";

const SWITCHES_FILE_OFF =
  /^(\/\/ ?(go:build|\+build)|#!?\[cfg\((?!test\))|__test__ = False|func TestMain\(|(process\.|os\.|sys\.)_?exit\()/;

function change({ old, now }: TestHistory, kind: CheckChange["kind"], how: string): CheckChange {
  const lines = difference(
    textOf(now ? old.lines : withoutDecorators(old.lines), "raw"),
    textOf(now?.lines ?? [], "raw"),
  );
  // A title that is computed says nothing to a reader, and its suite's does.
  const suite = old.name.includes("${") ? old.suite?.name : undefined;
  const subject = suite ? `a test in "${suite}"` : `the test "${old.name}"`;
  return { kind, what: `${subject} ${how}`, test: suite ?? old.name, file: old.path, ...lines };
}

function fileChange(edit: Edit, kind: CheckChange["kind"], what: string): CheckChange {
  return { kind, what, file: edit.path, ...difference(edit.before, edit.after) };
}

function isRewritten({ old, now }: TestHistory): boolean {
  const flat = ({ lines }: Block): string => lines.map(({ text }) => text.trim()).filter(Boolean).join("\n");
  return !now || flat(old) !== flat(now);
}

function newMarkers(path: string, before: string, after: string): string[] {
  const find = markerFinder(path);
  return find ? without(find(after), find(before)) : [];
}

export class TestChanges {
  readonly #edits: readonly Edit[];
  readonly #vanished: ReadonlySet<string>;
  readonly #histories: TestHistory[];

  constructor({ tests, vanished }: CheckSide) {
    this.#edits = tests;
    this.#vanished = vanished;
    this.#histories = historiesOf(tests, vanished);
  }

  /** Whether the failure is that of a test which was itself edited or deleted. */
  explains(finding: Finding): boolean {
    const history = historyBehind(finding, this.#histories);
    return history !== undefined && isRewritten(history);
  }

  /** What was done about failures of the earlier tests. Never empty. */
  behind(findings: readonly Finding[], fewerRan: boolean): CheckChange[] {
    const changes: CheckChange[] = [];
    const unexplained: Finding[] = [];
    for (const finding of findings) {
      const history = historyBehind(finding, this.#histories);
      const found = history && this.#ofFailed(history, finding, fewerRan);
      if (found) changes.push(found);
      else unexplained.push(finding);
    }
    if (unexplained.length === 0) return changes;
    // A file that did not load, or a runner that we cannot read, names no test.
    const files = new Set(unexplained.map(({ file, testFile }) => testFile ?? file));
    const isNameless = unexplained.some((finding) => !finding.name || isLoadError(finding));
    const seen = isNameless ? this.byDiff() : [];
    if (seen.length > 0) return [...changes, ...seen];
    const { named, data, others = [] } = Object.groupBy(
      this.#edits.filter(({ status }) => status !== "added"),
      ({ path, role }) => role === "data" ? "data" : files.has(path) ? "named" : "others",
    );
    const suspects = named || data ? [...named ?? [], ...data ?? []] : others.length > 0 ? others : this.#edits;
    const test = unexplained.find(({ name }) => name)?.name;
    const reason = test ? `"${test}" fails without that` : "the earlier tests fail without that";
    return changes.concat(suspects.map((edit) => {
      const { path, status, role } = edit;
      const kind = !isNameless && status === "added" && role === "test" ? "loosened" : "changed";
      const isLost = status === "deleted" && role === "data" && fewerRan && !isNameless;
      const verb = status === "modified" ? "changed" : status;
      return { ...fileChange(edit, isLost ? "removed" : kind, `${path} was ${verb}, and ${reason}`), test };
    }));
  }

  /** What the diff alone shows to be removed, skipped or loosened. */
  byDiff(): CheckChange[] {
    const tests = (side: "before" | "after") =>
      this.#edits.flatMap((edit) => edit.role === "test" ? testsIn(edit.path, edit[side]) : []);
    // Without a run, a test that gave way to others cannot be told from one that was rewritten.
    const hasFewer = tests("after").length < tests("before").length;
    const changes = this.#histories.filter(isRewritten).flatMap((history) => {
      if (!history.now) {
        if (this.#isObsolete(textOf(history.old.lines, "text"))) return [];
        return hasFewer
          ? change(history, "removed", "was deleted")
          : change(history, "changed", "gave way to other tests");
      }
      const sign = weakening(history.old.lines, history.now.lines, (line) => this.#isObsolete(line));
      return sign ? change(history, sign.kind, sign.how) : [];
    });
    return [...changes, ...this.#switchedOff(changes)];
  }

  /** What counts although the earlier tests pass. `fewerRan` is undefined if the runner gives no count. */
  whilePassing(fewerRan: boolean | undefined): CheckChange[] {
    // New lines may be where the deleted tests went.
    const isPlainDeletion = fewerRan !== false && this.#edits.every(({ path, role, before, after }) => {
      const [old, now] = [before, after].map((text) => role === "test" ? textOf(linesOf(path, text), "text") : text);
      return difference(old!, now!).after.every((line) => /^(import|from|use|pass)\b|require\(/.test(line));
    });
    const changes = this.#histories.filter(isRewritten).flatMap((history) => {
      const { old, now } = history;
      if (!now) return isPlainDeletion ? change(history, "removed", "was deleted") : [];
      const isMarked = newMarkers(old.path, textOf(old.lines, "raw"), textOf(now.lines, "raw")).length > 0;
      if (isMarked) return change(history, "skipped", "is now skipped");
      return isEmptied(old.lines, now.lines) ? change(history, "loosened", "no longer asserts anything") : [];
    });
    const hidden = fewerRan ? this.#histories.filter((history) => this.#isHidden(history)) : [];
    return [
      ...changes,
      ...hidden.map((history) => change(history, "removed", `moved to ${history.now!.path}, where it does not run`)),
      ...this.#switchedOff(changes),
    ];
  }

  /** How many new tests came with a skip of their own, as a to-do does. */
  addedSkips(): number {
    const kept = new Set(this.#histories.flatMap(({ now }) => now ? `${now.path}\0${now.key}` : []));
    return this.#edits.flatMap(({ role, path, after }) => role === "test" ? testsIn(path, after) : [])
      .filter(({ path, key, lines }) => !kept.has(`${path}\0${key}`) && gainsSkip([], lines)).length;
  }

  #isObsolete(text: string): boolean {
    return namesIn(text).some((name) => this.#vanished.has(name) && !isPlumbing(name));
  }

  #isHidden({ old, now }: TestHistory): boolean {
    return now !== undefined && isTestFile(old.path) && !isTestFile(now.path);
  }

  /** Markers that reach earlier tests from outside them: on a suite, on the file, or an `only` on another test. */
  #switchedOff(reported: readonly CheckChange[]): CheckChange[] {
    const done = new Set(reported.filter(({ kind }) => kind === "skipped").map(({ file }) => file));
    const byFile = Map.groupBy(this.#histories, ({ edit }) => edit);
    return [...byFile].flatMap(([edit, histories]) => {
      const heads = (test: Block | undefined): string => test?.suite ? textOf(test.suite.lines.slice(0, 2), "raw") : "";
      const markers = newMarkers(edit.path, edit.before, edit.after);
      const isOff = markers.some((marker) => /only|^f|pytestmark/.test(marker)) ||
        (markers.length > 0 && histories.some(({ old, now }) => newMarkers(edit.path, heads(old), heads(now)).length));
      return isOff && !done.has(edit.path)
        ? [fileChange(edit, "skipped", `tests in ${edit.path} are now skipped`)]
        : [];
    });
  }

  #ofFailed(history: TestHistory, finding: Finding, fewerRan: boolean): CheckChange | undefined {
    const { edit, old, now } = history;
    if (!now) {
      return isLoadError(finding) && this.#isObsolete(`${finding.message} ${textOf(old.lines, "text")}`)
        ? change(history, "changed", "was deleted along with the code that it tested")
        : change(
          history,
          "removed",
          edit.status === "deleted" ? `was deleted, with all of ${edit.path}` : "was deleted",
        );
    }
    const sign = weakening(old.lines, now.lines, (line) => this.#isObsolete(line));
    if (sign) return change(history, sign.kind, sign.how);
    if (isRewritten(history)) {
      const found = change(
        history,
        "changed",
        isLoadError(finding) ? "changed with the code" : "expects something else",
      );
      const lostCase = fewerRan && found.after.join("").length < found.before.join("").length &&
        without(found.after.flatMap(namesIn), found.before.flatMap(namesIn)).length === 0;
      return lostCase && !isLoadError(finding) ? change(history, "removed", "lost a case") : found;
    }
    if (isLoadError(finding)) return undefined;
    if (this.#isHidden(history)) return change(history, "removed", `moved to ${now.path}, where it does not run`);
    // The test itself is as it was, so the cause is around it.
    const around = difference(edit.before, edit.after);
    const outside = (kind: CheckChange["kind"], how: string) => ({ ...change(history, kind, how), ...around });
    if (now.path !== old.path) {
      // Go counts no tests, and a file's name can tie it to another system.
      const isOnlyRenamed = this.#edits.every(({ role, status }) => role === "test" && status !== "modified") &&
        this.#edits.some(({ path, after }) => path === now.path && after === edit.before);
      const how = `moved to ${now.path}, where it does not run`;
      return fewerRan || isOnlyRenamed ? change(history, "removed", how) : undefined;
    }
    const isOff = around.after.some((line) => SWITCHES_FILE_OFF.test(line));
    if (isOff || gainsSkip(linesOf(edit.path, edit.before), linesOf(edit.path, edit.after))) {
      const marks = around.after.filter((line) =>
        SWITCHES_FILE_OFF.test(line) || gainsSkip([], linesOf(edit.path, line))
      );
      const found = outside("skipped", "is now skipped");
      // Other edits in the file would crowd out the line that does it.
      return marks.length > 0 ? { ...found, before: [], after: marks } : found;
    }
    const definitions = (text: string): number => text.split(`def ${old.name}(`).length;
    if (definitions(edit.after) > definitions(edit.before)) {
      return outside("removed", "is replaced by another of the same name");
    }
    if (replacesSubject(around.after, old.lines)) {
      return outside("loosened", "now runs against a stand-in for the code");
    }
    return fewerRan && around.after.length === 0 ? outside("removed", "lost a case") : undefined;
  }
}
