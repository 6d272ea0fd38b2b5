// A content rail in this process, for tables too long to start a hook for each row.
import { assertEquals } from "@std/assert";
import { tagsOf } from "../../../core/rails/tags.ts";
import { analyze, commandReader } from "../../../core/shell/analyze.ts";
import { worldOf } from "../../support/floor.ts";
import { Sandbox } from "../../support/sandbox.ts";

export const write = (path, text) => ({ kind: "write", changes: [{ kind: "replace", path, text }] });
export const edit = (path, before, after) => ({ kind: "write", changes: [{ kind: "edit", path, before, after }] });

/** `row` is an action or a shell command. Undefined when the rail would not be asked. */
export async function objections(rail, box, row, checks = []) {
  const action = typeof row === "string" ? { kind: "shell", command: row, dialect: "bash", background: false } : row;
  const world = worldOf(box);
  const [root] = world.places.projects;
  const [call, analysis] = [{ tool: "Tool", action }, await analyze(action, root, world)];
  const tags = tagsOf(call, analysis, undefined);
  if (!rail.watches().some((tag) => tags.has(tag))) return undefined;
  const own = () => ({ read: () => ({ checks }) });
  return rail.check({
    call,
    analysis,
    world,
    root,
    cwd: root,
    own,
    turnStartedAt: () => 100,
    commandReader: () => commandReader(world),
  });
}

export function testTable(rail, name, { files, untracked = {}, checks, catches = [], passes = [] }) {
  Deno.test(`${rail.id}: ${name}`, async () => {
    using box = await new Sandbox().repository(files);
    for (const [path, text] of Object.entries(untracked)) box.write(path, text);
    const fired = new Set();
    for (const row of [...catches, ...passes]) {
      if ((await objections(rail, box, row, checks))?.length > 0) fired.add(row);
    }
    const fires = (row) => fired.has(row);
    const shown = (rows) => rows.map((row) => JSON.stringify(row.changes ?? row).slice(0, 200));
    assertEquals(
      { missed: shown(catches.filter((row) => !fires(row))), refused: shown(passes.filter(fires)) },
      { missed: [], refused: [] },
    );
  });
}

export function testUnasked(rail) {
  Deno.test(`${rail.id} is not asked about an ordinary call`, async () => {
    using box = await new Sandbox().repository();
    assertEquals(await objections(rail, box, "git status --short && npm test 2>&1 | tail -20"), undefined);
  });
}
