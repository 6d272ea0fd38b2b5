/**
 * The modules that hooks load by `import()`, each of which gets a bundle of its own. A hook pays for every byte in its
 * bundle, run or not, and little for one more bundle. The import must name the module's folder.
 */
export const LAZY_MODULES: readonly string[] = [
  "core/checks/stop/before-push.ts",
  "core/context/reviewer/impostors.ts",
  "core/events/after-browser.ts",
  "core/events/after-check.ts",
  "core/events/before-work.ts",
  "core/events/masking/hide.ts",
  "core/events/review.ts",
  "core/rails/run-tool-rails.ts",
  "core/rails/turn/design/review.ts",
  "core/records/cost/bundled-prices.ts",
  "core/records/refusal-watch.ts",
  "core/shell/code/javascript.ts",
  "core/shell/code/python.ts",
  "core/shell/code/script.ts",
  "core/shell/code/services/tools.ts",
  "core/shell/code/windows.ts",
  "core/shell/mcp/effects.ts",
  "core/shell/reader.ts",
  "core/shell/scripts/recipes.ts",
  "platform/assist/can-consult.ts",
  "platform/assist/skill-hint.ts",
  "platform/checks/run-in-copy.ts",
  "platform/events/restore-context.ts",
  "platform/policy/take-policy.ts",
  "platform/policy/trust-store.ts",
  "platform/records/trace.ts",
  "platform/records/upkeep.ts",
  "platform/undo/git-work-tree.ts",
];

/** The same, in each host's folder. */
export const LAZY_HOST_PARTS: readonly string[] = ["decode.ts", "transcript.ts"];
