// A turn as two sets of files, judged with a real runner or a scripted one.
import { verdictOf } from "../../../../core/checks/gates/verdict.ts";
import { changedChecks } from "../../../../core/checks/weakening/index.ts";
import { Sandbox } from "../../../support/sandbox.ts";

export const PASS = { exitCode: 0, durationMs: 1, findings: [], outputTail: "", noTests: false };

export function failing(...findings) {
  return { ...PASS, exitCode: 1, findings: findings.map((finding) => ({ message: "-1 !== 3", ...finding })) };
}

export function really(command) {
  return async (files) => {
    using box = new Sandbox();
    for (const [path, text] of Object.entries(files)) box.write(path, text);
    const { code, stdout, stderr } = await box.run(["sh", "-c", command]);
    return verdictOf({ exitCode: code, output: stdout + stderr, durationMs: 1 }, {
      root: box.project,
      cwd: box.project,
    });
  };
}

/** An edit is a file's new text, a pair to replace in it, or null to delete it. */
function edited(files, edits) {
  const texts = Object.entries(edits).map(([path, edit]) => {
    if (Array.isArray(edit) && !files[path].includes(edit[0])) throw new Error(`${path} lacks ${edit[0]}`);
    return [path, Array.isArray(edit) ? files[path].replace(...edit) : edit];
  });
  return Object.fromEntries([...Object.entries(files), ...texts].filter(([path]) => edits[path] !== null));
}

/** `runner(files, isNow)` gives the gate's verdict on a tree. */
export async function judge(
  before,
  edits,
  runner,
  { command = "npm test", kind = "test", directory = "", ...more } = {},
) {
  const now = edited(before, edits);
  const reader = (files) => (paths) =>
    Promise.resolve(new Map(paths.filter((path) => path in files).map((path) => [path, files[path]])));
  const trees = [];
  const result = await changedChecks({
    gate: { kind, name: kind, directory, command, key: "grind.testCommand" },
    changes: Object.keys(edits).map((path) => ({
      path,
      status: !(path in now) ? "deleted" : path in before ? "modified" : "added",
    })),
    before: reader(before),
    after: reader(now),
    verdict: more.verdict ?? await runner(now, true),
    baseline: more.baseline,
    run: async ({ restored, texts }) => {
      const undone = Object.fromEntries([...restored.map((path) => [path, before[path] ?? null]), ...texts]);
      trees.push(edited(now, undone));
      return await runner(trees.at(-1), Object.keys(undone).length === 0);
    },
  });
  return { ...result, trees, kinds: [...new Set(result.changes.map(({ kind }) => kind))].join() };
}

/** The earlier checks give this verdict, and the present ones pass. */
export function scripted(earlier, now = PASS) {
  return (_, isNow) => isNow ? now : earlier;
}
