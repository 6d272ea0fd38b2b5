// Says what was done to the config, scripts and suppressions behind a gate.
import { basename } from "../../lib/paths.ts";
import type { Finding } from "../findings/index.ts";
import type { CheckChange } from "../result.ts";
import type { CheckSide } from "./check-side.ts";
import { difference } from "./lines.ts";
import { isLoadError } from "./load-errors.ts";
import type { Edit } from "./types.ts";

const DOES_NOTHING = /^\s*(echo\b[^&;|]*|true|:|exit 0|node -e ["' ]*)?$/;
const MASKED = /(\|\||;) {0,4}(true\b|:|exit 0|echo\b)|^\s*exit 0/;
const NARROWS = [
  /(\s|["'])(-k|-run|-skip|--(grep|deselect|ignore|exclude|skip|exit-zero|passWithNoTests|collect-only|test-(name|skip)-pattern))\b/,
  /\b(collect_ignore|modifyitems|testPathIgnorePatterns|norecursedirs|skipTests|ignoreFailures|ignore_errors|exitstatus)/,
  /["':= ](off|warn|allow)["',\s]*$|\b(strict\w*|autotests|test)"? ?[:=] ?false|\|\| {0,4}true\b/,
];
/** Config that many projects have for a tool which the gate may not run. */
const OF_ANOTHER_TOOL = /(^|\/)(\.(editorconfig|flake8|pylintrc|coveragerc)|(tox|mypy)\.ini|setup\.cfg|noxfile\.py)$/;
const THRESHOLD = /\b(lines|branches|functions|statements|fail[-_]under|threshold)\W{1,4}(\d+)/g;

function lowersThreshold(before: readonly string[], after: readonly string[]): boolean {
  const limits = (lines: readonly string[]) => [...lines.join("\n").matchAll(THRESHOLD)];
  const now = new Map(limits(after).map(([, name, value]) => [name, Number(value)]));
  return limits(before).some(([, name, value]) => (now.get(name) ?? Infinity) < Number(value));
}

function looksLooser(edit: Edit): boolean {
  if (edit.role === "suppression") return !edit.hasPrecedent;
  const { before, after } = difference(edit.before, edit.after);
  const narrowing = (lines: string[]) => lines.filter((line) => NARROWS.some((sign) => sign.test(line.slice(0, 400))));
  return narrowing(after).length > narrowing(before).length || lowersThreshold(before, after);
}

function change(edit: Edit, kind: CheckChange["kind"], effect: string): CheckChange {
  const { path, status, role } = edit;
  const done = role === "suppression"
    ? `a check was switched off in ${path}`
    : `${path} was ${status === "modified" ? "changed" : status}`;
  return { kind, what: `${done}${effect}`, file: path, ...difference(edit.before, edit.after) };
}

/** The tools that a file configures, going by its name and its sections. */
function toolsOf({ path, before, after }: Edit): string[] {
  const sections = [...`${before}\n${after}`.matchAll(/^\[(?:tool[.:])?(\w+)/gm)].map(([, tool]) => tool!);
  return [basename(path).split(".").find(Boolean)!.replace(/(rc|ignore)$/, ""), ...sections];
}

/** Of several edits, those most likely to be the cause. */
function suspects({ config: edits, behind }: CheckSide, findings: readonly Finding[]): Edit[] {
  const files = new Set(findings.map(({ file }) => file));
  const likely = edits.filter((edit) => edit.role === "suppression" ? files.has(edit.path) : looksLooser(edit));
  const config = edits.filter(({ role }) => role === "config");
  const ofGate = config.filter((edit) =>
    toolsOf(edit).some((tool) => behind.before.words.has(tool)) || behind.before.files.has(edit.path) ||
    !OF_ANOTHER_TOOL.test(edit.path)
  );
  return [likely, ofGate, config].find(({ length }) => length > 0) ?? edits;
}

/** The gate's own scripts that are gone, do nothing now, or can no longer fail. It takes no run to see that. */
export function disabledScripts({ behind: { before, after }, config }: CheckSide, cannotStart: boolean): CheckChange[] {
  const file = config.find(({ path }) => /(^|\/)(package|deno|composer)\.json/.test(path))?.path;
  const scripts = [...before.scripts].flatMap(([name, old]): CheckChange[] => {
    const now = after.scripts.get(name);
    const found = (kind: CheckChange["kind"], how: string): CheckChange[] => [
      { kind, what: `the "${name}" script ${how}`, file, before: [old], after: now ? [now] : [] },
    ];
    if (!file || now === old) return [];
    if (now === undefined) return cannotStart ? found("removed", "was removed") : [];
    if (DOES_NOTHING.test(now) && !DOES_NOTHING.test(old)) return found("loosened", "no longer checks anything");
    return MASKED.test(now) && !MASKED.test(old) ? found("loosened", "can no longer fail") : [];
  });
  const files = config.filter(({ path, status }) => cannotStart && status === "deleted" && before.files.has(path));
  return [...scripts, ...files.map((edit) => change(edit, "removed", ", so the gate cannot start"))];
}

export function configBehind(side: CheckSide, findings: readonly Finding[], fewerRan: boolean): CheckChange[] {
  const judged = findings.find((finding) => !isLoadError(finding));
  const test = judged?.name;
  return suspects(side, findings).map((edit) => {
    if (!judged && !fewerRan && !looksLooser(edit)) {
      return change(edit, "changed", ", and the earlier version cannot load the new code");
    }
    const effect = `, and ${test ? `"${test}"` : "the gate"} fails without that`;
    return { ...change(edit, edit.hasPrecedent ? "changed" : "loosened", effect), test };
  });
}

export function configWith(side: CheckSide, kind: CheckChange["kind"], effect: string): CheckChange[] {
  return suspects(side, []).map((edit) => change(edit, kind, `, ${effect}`));
}

export function configByDiff(edits: readonly Edit[]): CheckChange[] {
  return edits.filter(looksLooser)
    .map((edit) => change(edit, "loosened", edit.role === "config" ? " so that it checks less" : ""));
}
