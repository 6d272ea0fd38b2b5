import type { Finding } from "../../../checks/findings/index.ts";
import { counted, listed } from "../../../lib/text.ts";
import type { StopRail, TurnFacts } from "../../stop-rail.ts";
import { type Addition, additions, ecosystemOf } from "./added.ts";
import { localNames, lockfilesOf } from "./workspace.ts";

async function findingsFor(facts: TurnFacts, files: ReadonlySet<string>, addition: Addition): Promise<Finding[]> {
  const { path, dependencies, ecosystem: { alreadyLocked } } = addition;
  const local = await localNames(facts, files, addition);
  const lockfiles = await lockfilesOf(facts, files, addition);
  const stale = lockfiles.length > 0 && !facts.changes.some((change) => lockfiles.includes(change.path));
  const telling = stale && alreadyLocked && lockfiles.find((file) => file.endsWith(alreadyLocked.lockfile));
  const locked = telling ? (await facts.after([telling])).get(telling) : undefined;
  return dependencies.filter(({ name }) => !local.has(name)).flatMap((dependency) => {
    const { name, spec, pinned, unlocked } = dependency;
    const entry = alreadyLocked?.entry(dependency);
    const known = locked !== undefined && ["\n", " ", '"'].some((start) => `\n${locked}`.includes(start + entry));
    // Some package managers write a lone lower bound, and leave the pinning to their lockfile.
    const pinnedByLock = lockfiles.length > 0 && !stale && /^[( ]*>=? *\d/.test(spec);
    const faults = [
      ...pinned || pinnedByLock ? [] : [spec === "" ? "it has no version" : `\`${spec}\` does not pin it`],
      ...stale && !unlocked && !known ? [`${listed(lockfiles)} did not change`] : [],
    ];
    return faults.length === 0 ? [] : [{ name, file: path, message: faults.join(", and ") }];
  });
}

export const supplyChain: StopRail = {
  id: "supply-chain",
  summary: "A new dependency is unpinned, or its lockfile did not move.",
  switch: "supplyChain.enabled",
  isOn: ({ config }) => config.supplyChain.enabled,
  category: "verification",
  readsChanges: true,
  async check(facts) {
    const manifests = facts.changes.filter(({ path }) => ecosystemOf(path));
    if (manifests.every(({ status }) => status === "deleted")) return undefined;
    const added = await additions(facts, manifests);
    if (added.length === 0) return [];

    const files = new Set(await facts.files());
    for (const { path, status } of facts.changes) if (status === "deleted") files.delete(path);
    const findings: Finding[] = [];
    for (const addition of added) findings.push(...await findingsFor(facts, files, addition));
    return findings.length === 0 ? [] : [{
      headline: `this turn added ${counted(findings.length, "package")} with no pinned version or no lockfile change`,
      findings,
      need: "Give each an exact version, a range with an upper bound, or a commit or tag. " +
        "Then run the package manager, so that it updates the lockfile if there is one.",
    }];
  },
  examples: {
    config: { supplyChain: { enabled: true } },
    catches: [
      {
        files: { "package.json": "{}", "package-lock.json": "{}" },
        changes: { "package.json": '{"dependencies":{"zod":"^4.1.0"}}' },
      },
      { changes: { "pyproject.toml": '[project]\ndependencies = ["requests"]\n' } },
    ],
    passes: [
      {
        files: { "package.json": "{}", "package-lock.json": "{}" },
        changes: { "package.json": '{"dependencies":{"zod":"^4.1.0"}}', "package-lock.json": '{"packages":{}}' },
      },
      { files: { "requirements.txt": "flask\n" }, changes: { "requirements.txt": "flask\nrequests==2.32.0\n" } },
      {
        files: { "pyproject.toml": "[project]\n", "uv.lock": "" },
        changes: { "pyproject.toml": '[project]\ndependencies = ["requests>=2.32"]\n', "uv.lock": "requests" },
      },
      { config: { supplyChain: { enabled: false } }, changes: { "requirements.txt": "requests\n" } },
    ],
  },
};
