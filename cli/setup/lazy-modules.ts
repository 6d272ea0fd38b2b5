/**
 * The modules that hooks load by `import()`, each of which gets a bundle of its own. A hook pays for every byte in its
 * bundle, run or not, and little for one more bundle. The import must name the module's folder.
 */
export const LAZY_MODULES: readonly string[] = [
  "core/shell/code/javascript.ts",
  "core/shell/code/python.ts",
  "core/shell/code/script.ts",
  "core/shell/code/windows.ts",
  "core/shell/reader.ts",
];

/** The same, in each host's folder. */
export const LAZY_HOST_PARTS: readonly string[] = ["decode.ts", "transcript.ts"];
