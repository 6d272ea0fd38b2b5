// Changes to a wired hooks.json. The host tests hold Cursor's own loader to the same two lists.

export function withEntries(text, entries) {
  const file = JSON.parse(text);
  return JSON.stringify({ ...file, hooks: { ...entries, ...file.hooks } }, null, 2);
}

const withEntry = (entry) => (text) => withEntries(text, { afterFileEdit: [entry] });

/** By what tlc says of each. */
export const DROPPED = {
  "`//` in hooks.afterFileEdit[0]": withEntry({ command: "echo https://example.com" }),
  "`/*` in hooks.afterFileEdit[0]": (text) => `${withEntry({ command: "ls src/*" })(text)} /* mine */`,
  "byte-order mark": (text) => `\uFEFF${text}`,
  "trailing commas": (text) => text.replace(/\}\s*\}\s*$/, "},}"),
  '"afterEdit" is not one of its events': (text) => withEntries(text, { afterEdit: [] }),
  'needs a "command"': withEntry({ hooks: [{ command: "true" }] }),
  'as its "matcher"': withEntry({ command: "true", matcher: "*.ts" }),
  'as its "timeout"': withEntry({ command: "true", timeout: "30" }),
};

export const LOADED = {
  "comments": (text) => `// see https://example.com\n/* mine */${text}`,
  "an escaped URL": (text) => withEntry({ command: "echo https://example.com" })(text).replace("//", "\\/\\/"),
  "a glob": withEntry({ command: "ls src/*.ts", matcher: "*" }),
};
