/** The keys of one table, each with its value as written. Enough to search, and unharmed by a file that is not valid. */
export function tomlEntries(text: string, table: string): [string, string][] {
  const entries: [string, string][] = [];
  let inside = false;
  for (const line of text.split("\n")) {
    const header = /^\[+\s*([\w."-]+)\s*\]/.exec(line);
    if (header) inside = header[1] === table;
    if (header || !inside || /^\s*#/.test(line)) continue;
    const [, key, value] = /^"?([\w.:-]+)"?\s*=(.*)/.exec(line) ?? [];
    if (key) entries.push([key, value!]);
    else if (entries.length > 0) entries.at(-1)![1] += line;
  }
  return entries;
}
