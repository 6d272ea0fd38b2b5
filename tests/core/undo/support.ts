// Drives the snapshot API from a process of its own, so that it sees the sandbox's home and nothing else.
import { assertEquals } from "@std/assert";
import { DENO_RUN, REPO } from "../../support/hermetic.ts";

const DRIVER_FILE = "tests/core/undo/driver.ts";

export const DRIVER = [...DENO_RUN, `${REPO}/${DRIVER_FILE}`];

/** Gives `{ value }` or `{ error }`. */
export async function attempt(box, method, args = [], options = {}) {
  const { stdout, stderr } = await box.script(DRIVER_FILE, [method, JSON.stringify(args)], options);
  assertEquals(stderr, "");
  return JSON.parse(stdout);
}

export async function call(box, method, args, options) {
  const { value, error } = await attempt(box, method, args, options);
  assertEquals(error, undefined);
  return value;
}

export function capture(box, options) {
  return call(box, "capture", [], options);
}

/** Captures and marks, as the prompt hook does. */
export function point(box, options) {
  return call(box, "point", [{ reason: "prompt" }], options);
}

/** What changed since a snapshot, as `status path` lines. */
export async function since(box, tree, options) {
  return (await call(box, "since", [tree], options)).map(({ status, path }) => `${status} ${path}`);
}

export async function sh(box, script, options) {
  const { code, stdout, stderr } = await box.run(["sh", "-ec", script], options);
  assertEquals(code, 0, stderr);
  return stdout;
}

export function vaultOf(box) {
  const [{ name }] = Deno.readDirSync(`${box.tlcHome}/state/projects`);
  return `${box.tlcHome}/state/projects/${name}/snapshots`;
}

export async function stored(box, tree) {
  const list = await box.git(`--git-dir=${vaultOf(box)}`, "ls-tree", "-r", "-z", "--name-only", tree);
  return list.split("\0").slice(0, -1);
}
