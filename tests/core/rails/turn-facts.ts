// The facts of a turn, held in memory, for tables too wide to play through the hooks.

/** In `changes`, null deletes. */
export function turnOf(config, files, changes) {
  const current = { ...files, ...changes };
  const reader = (tree) => (paths) =>
    Promise.resolve(
      new Map(paths.filter((path) => tree[path]?.length <= 2 ** 20).map((path) => [path, tree[path]])),
    );
  const warnings = [];
  return {
    root: "/app",
    config: { codePaths: [], ...config },
    changes: Object.entries(changes).map(([path, text]) => ({
      path,
      status: text === null ? "deleted" : path in files ? "modified" : "added",
    })),
    before: reader(files),
    after: reader(current),
    files: () => Promise.resolve(Object.keys(current)),
    modifiedAt: (path) => current[path.slice("/app/".length)] === null ? undefined : 0,
    warn: (message) => warnings.push(message),
    warnings,
  };
}
