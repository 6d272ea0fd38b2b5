// `git submodule`, which works in other repositories than the one that it is run in.
import { join } from "../../lib/paths.ts";
import type { Call, Program } from "../call.ts";
import { discard, EVERY_KIND, TRACKED } from "./git-work-tree.ts";
import { runShellCode } from "./shells.ts";

/** Those that are checked out. */
function submodulesOf(call: Call, root: string, recursive: boolean): string[] {
  const { files } = call.world;
  const listed = files.head(join(root, ".gitmodules"))?.matchAll(/^[ \t]{0,99}path ?= ?(.+)/gm) ?? [];
  return [...listed].flatMap(([, path]) => {
    call.trace.spend();
    const folder = join(root, path!.trim().replace(/^"|"$/g, ""));
    if (!files.kind(join(folder, ".git"))) return [];
    return [folder, ...recursive ? submodulesOf(call, folder, true) : []];
  });
}

function foreach(call: Call): void {
  const options = call.options("", { stopAtOperand: true });
  const root = call.repository();
  const folders = root ? submodulesOf(call, root, options.has("recursive")) : [];
  // An earlier step of the call may yet check some out, so with none the command is still checked.
  for (const folder of folders.length > 0 ? folders : [undefined]) {
    runShellCode(call.in(folder), options.operands.join(" "));
  }
}

export const submodule: Program = (outer) => {
  const [verb, ...args] = outer.options("", { stopAtOperand: true }).operands;
  const call = outer.with({ args });
  if (verb === "foreach") return foreach(call);
  const options = call.options("j jobs depth reference filter ref-format");
  if (!options.has("f force")) return;
  if (verb === "deinit") discard(call, [], options.operands, { submodules: { kinds: EVERY_KIND } });
  if (verb === "update") discard(call, [], options.operands, { submodules: { kinds: TRACKED } });
};
