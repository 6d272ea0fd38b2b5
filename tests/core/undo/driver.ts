// `driver.ts <method> <arguments as JSON>`: one call on the current project's snapshots.
import { projectFor } from "../../../platform/session/project.ts";
import { snapshotsOf } from "../../../platform/undo/index.ts";
import { thisMachine, writeStdout } from "../../../platform/os/system.ts";

export async function main([method, args]) {
  const snapshots = snapshotsOf(projectFor(Deno.cwd(), thisMachine()));
  const methods = {
    ...snapshots,
    root: () => snapshots?.root ?? null,
    read: async (tree, paths) => Object.fromEntries(await snapshots.read(tree, paths)),
    since: async (tree) => snapshots.changes(tree, await snapshots.capture()),
    async point(mark) {
      const tree = await snapshots.capture();
      await snapshots.mark(tree, mark);
      return tree;
    },
  };

  try {
    writeStdout(JSON.stringify({ value: await methods[method](...JSON.parse(args)) }));
  } catch (error) {
    writeStdout(JSON.stringify({ error: error.message }));
  }
}

if (import.meta.main) await main(Deno.args);
