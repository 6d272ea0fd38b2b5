// Ruby, Perl and PHP.
import type { Call } from "../call.ts";
import { evaluate } from "./evaluate.ts";
import { parseLoosely } from "./loose.ts";

export function run(call: Call, code: string): void {
  evaluate(call, parseLoosely(code, "script"));
}
