// Whether each gate that is on could start. None is run.
import { gatesOf, isSwitchedOn } from "../../../core/config/gates.ts";
import { missingProgram } from "../../../core/config/init/warnings.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { kindOf } from "../../../platform/os/files.ts";
import { findProgram } from "../../../platform/os/program-path.ts";
import type { Check } from "./check.ts";

export const gatePrograms: Check = ({ project: { root }, resolved: { config } }) => {
  const problems = gatesOf(config).filter((gate) => isSwitchedOn(gate, config)).flatMap((gate) => {
    const isThere = kindOf(resolve(root, gate.directory || ".")) === "directory";
    if (!isThere) return `${gate.name}: there is no such folder. Correct ${gate.key}.`;
    const missing = missingProgram(gate, root, findProgram);
    return missing ? `${gate.name}: ${missing}. Install it, or correct ${gate.key}.` : [];
  });
  return problems.length > 0 ? [{ label: "gates", text: "cannot start", problems }] : [];
};
