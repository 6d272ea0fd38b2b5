import { projectAt } from "../../../platform/session/project.ts";

export const STATE = ".tlc/harness/state";

export function projectOf(box) {
  return projectAt(box.project, { tlcHome: box.tlcHome });
}

export function rowsIn(box, path = `${STATE}/obs.jsonl`) {
  return box.exists(path) ? box.read(path).split("\n").filter(Boolean).map((line) => JSON.parse(line)) : [];
}

export function append(box, text, path = `${STATE}/obs.jsonl`) {
  box.write(path, (box.exists(path) ? box.read(path) : "") + text);
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Another project under the same home. It goes when `box` does. */
export function projectBeside(box, path) {
  const other = Object.assign(Object.create(box), { project: path.startsWith("/") ? path : `${box.root}/${path}` });
  Deno.mkdirSync(other.project, { recursive: true });
  return other;
}
