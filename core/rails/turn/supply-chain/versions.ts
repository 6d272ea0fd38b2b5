// Whether a version range or a source holds a dependency in place.

/** Every alternative names a version, and is more than a lower bound or an exclusion. */
export function isBounded(range: string): boolean {
  return range.split(/\|\|?/).every((alternative) => {
    const terms = alternative.replace(/\s+/g, " ").replace(/([<>=!~^]) /g, "$1").split(/[ ,]/);
    return terms.some((term) => /^(?:\^|~[>=]?|={1,3}|<=?)?v?\d/.test(term) && !term.endsWith("x-dev"));
  });
}

/** A tag cannot be told from a branch offline, so it has to look like a version. */
export function isFixedRef(ref: string): boolean {
  return /^[0-9a-f]{7,64}$|^v?\d+$|\d\.\d+(?!\d|\.x)|^refs\/tags\//i.test(ref);
}

/** Its path holds a version or a commit. */
export function isFixedUrl(url: string): boolean {
  return /\d\.\d|@v?\d|\b[0-9a-f]{40}\b|#sha\d/.test(url.replace(/^[\w+]+:\/\/[^/]*/, ""));
}

/** A dependency written as a table, as Cargo, Poetry, uv and Pipenv do. */
export function fromTable(table: Record<string, unknown>): { spec: string; pinned: boolean; exempt?: boolean } {
  const { git, url = table.file, version = "", rev = table.ref ?? "", tag, path, workspace } = table;
  if (path !== undefined || workspace === true) return { spec: "", pinned: true, exempt: true };
  if (git) return { spec: String(git), pinned: Boolean(tag) || isFixedRef(String(rev)) };
  if (url) return { spec: String(url), pinned: isFixedUrl(String(url)) };
  return { spec: String(version), pinned: isBounded(String(version)) };
}
