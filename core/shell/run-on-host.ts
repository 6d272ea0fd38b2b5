import type { Call } from "./call.ts";
import { derivedFrom, secretMarksIn, UNKNOWN } from "./marks.ts";
import { initialState } from "./state.ts";

/** Follows shell code on another machine, and returns what it prints. */
export function runOnHost(call: Call, code: string | undefined, name = ""): string {
  if (code === undefined) return UNKNOWN;
  // Wildcards and the home directory there are not ours.
  const state = {
    ...initialState(UNKNOWN),
    elsewhere: true,
    variables: new Map([["HOME", { values: ["~"], exported: true }]]),
  };
  const output = call.shell.spawn(code, state, { ...call.frame, remote: { kind: "host", name, mounts: new Map() } });
  return derivedFrom(call.stdin) + secretMarksIn(output);
}
