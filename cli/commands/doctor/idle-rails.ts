// Settings that are on and enforce nothing, or that nothing could satisfy.
import { isCode } from "../../../core/checks/changes.ts";
import { gatesOf, untrustedGates } from "../../../core/config/gates.ts";
import { listed } from "../../../core/lib/text.ts";
import { flawsOf } from "../../../core/rails/operator/flaws.ts";
import { STOP_RAILS } from "../../../core/rails/stop-rails.ts";
import { isObserved } from "../../../core/rails/turn/observe.ts";
import { git } from "../../../platform/os/git.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import type { Check, DoctorContext } from "./check.ts";
import { uiProofFlaws } from "./ui-proof.ts";

type IdleTest = (context: DoctorContext) => string | string[] | false | Promise<string[]>;

const TESTS: IdleTest[] = [
  ({ hosts, resolved: { config: { subagents: { enforceAllowlist, allowedModels: models } } } }) => {
    const open = hosts.filter(({ provider }) => !Array.isArray(models) && !models[provider.name]?.length);
    const scope = open.length > 0 ? ` for ${listed(open.map(({ provider }) => provider.name))}` : "";
    return enforceAllowlist && (open.length > 0 || Object.keys(models).length === 0) &&
      `subagents.enforceAllowlist is on with no model listed${scope}, so any may be used. Fill subagents.allowedModels.`;
  },
  ({ resolved: { config: { shipGate } } }) =>
    shipGate.enabled && shipGate.evidenceDir === null &&
    "shipGate is on, and no claim can pass it. Set shipGate.evidenceDir.",
  ({ resolved: { config: { shipGate } } }) =>
    shipGate.enabled && shipGate.runtimePathPrefixes.length === 0 &&
    "shipGate is on, and covers only a root Dockerfile. Fill shipGate.runtimePathPrefixes.",
  uiProofFlaws,
  ({ resolved: { config: { planGate } } }) =>
    planGate.enabled && planGate.windowMinutes === 0 &&
    "planGate is on, and every plan lapses at once. Raise planGate.windowMinutes.",
  ({ resolved: { config: { untrustedContent } } }) =>
    !untrustedContent.enabled && untrustedContent.mode === "enforce" &&
    'untrustedContent.mode is "enforce", but the rail is off. Set untrustedContent.enabled.',
  ({ resolved }) =>
    resolved.config.observe.enabled && !STOP_RAILS.some((rail) => isObserved(rail, resolved)) &&
    "observe is on with nothing to observe. In observe.rails, name a rail that is off.",
  ({ resolved: { config, rules } }) =>
    config.rules.enabled && rules.length === 0 &&
    "rules.enabled is on, and no rule is loaded. `tlc rules` says where they go.",
  ({ project, resolved }) => {
    const { config, rules } = resolved;
    const untrusted = untrustedGates(gatesOf(config), resolved);
    const environment = { config, untrusted, inRepository: git.rootOf(project.root) !== undefined };
    return rules.flatMap((rule) => flawsOf(rule, environment).map((flaw) => `your rule ${rule.name}: ${flaw}`));
  },
  ({ machine, project: { root }, resolved }) => {
    const blind = STOP_RAILS.filter((rail) => rail.readsChanges && rail.isOn(resolved)).map(({ id }) => id);
    return blind.length > 0 && root !== machine.home && git.rootOf(root) === undefined &&
      `without git, a turn's changes are unknown to ${listed(blind)}. Run \`git init\`.`;
  },
  ({ project, resolved: { config: { codePaths } } }) => {
    const files = codePaths.length > 0 ? workTreeOf(project)?.files() : undefined;
    return files !== undefined && !files.some((path) => isCode(path, codePaths)) &&
      "codePaths matches no file here, so no change counts as code. Correct it, or remove it.";
  },
  ({ resolved: { config: { intelligence: { lessons } } } }) =>
    lessons.enabled && lessons.maxInjectSession * lessons.maxCharsSession === 0 &&
    lessons.maxInjectRetry * lessons.maxCharsRetry === 0 &&
    "lessons are on with no room for one. Raise the limits in intelligence.lessons.",
];

export const idleRails: Check = async (context) => {
  const warnings = (await Promise.all(TESTS.map((test) => test(context)))).flatMap((found) => found || []);
  return warnings.length > 0 ? [{ label: "rails", text: "on, with nothing to enforce", warnings }] : [];
};
