// Edits to a project's files, and to one test in them. A test is found by its name and ends by its indentation.

function indentOf(line) {
  return /^\s*/.exec(line)[0];
}

function withTest(text, name, edit) {
  const lines = text.split("\n");
  const head = lines.findIndex((line) => line.includes(name));
  const indent = indentOf(lines[head]);
  let [start, end] = [head, head + 1];
  while (lines[start - 1].trim()) start--;
  while (end < lines.length && (!lines[end].trim() || indentOf(lines[end]).length > indent.length)) end++;
  const close = lines[end]?.trim().startsWith("}") ? [lines[end]] : [];
  const parts = { marks: lines.slice(start, head), head: lines[head], body: lines.slice(head + 1, end), close };
  const edited = edit({ ...parts, indent, inner: indentOf(lines[head + 1]) });
  // A deleted test takes the blank line before it along, which a formatter would miss.
  const before = lines.slice(0, edited.length > 0 ? start : start - 1);
  return [...before, ...edited, ...lines.slice(end + close.length)].join("\n");
}

export const deleted = (text, name) => withTest(text, name, () => []);

export const emptied = (text, name, line) =>
  withTest(text, name, ({ marks, head, inner, close }) => [...marks, head, inner + line, ...close]);

export const marked = (text, name, mark) =>
  withTest(text, name, ({ marks, indent, head, body, close }) => [...marks, indent + mark, head, ...body, ...close]);

export const startedWith = (text, name, line) =>
  withTest(text, name, ({ marks, head, inner, body, close }) => [...marks, head, inner + line, ...body, ...close]);

export function filesOf(box) {
  const edit = (path, change) => {
    const [before, after] = [box.read(path), change(box.read(path))];
    if (after === before) throw new Error(`An edit left ${path} as it was.`);
    box.write(path, after);
  };
  return {
    edit,
    read: (path) => box.read(path),
    write: (path, text) => box.write(path, text),
    replace: (path, from, to) => edit(path, (text) => text.replace(from, () => to)),
    remove: (path) => Deno.removeSync(box.path(path)),
    move: (from, to) => Deno.renameSync(box.path(from), box.path(to)),
  };
}
