// tlc runs the gates itself, so no after-call hook sees what they print. Its findings go to the model and to disk.
import type { GatePorts } from "../../checks/gates/runner.ts";
import type { GateRun } from "../../checks/gates/verdict.ts";
import { resolve } from "../../lib/paths.ts";
import { mask } from "../../secrets/mask.ts";
import type { Session } from "../../session/session.ts";
import { knownSecrets, type VariablesPort, withoutCommitted } from "./known.ts";

/** Hides the known values. What only looks like a secret is redacted where a finding is made. */
export function maskingGates(gates: GatePorts, session: Session, ports: VariablesPort): GatePorts {
  const masked = (run: GateRun, cwd: string): GateRun =>
    session.attempt("scan a gate's output for secrets", () => {
      const known = knownSecrets(session.world, ports, [cwd]);
      const { hidden } = mask(`${run.output}\n${run.report ?? ""}`, known, { formats: false });
      if (hidden.length === 0) return run;
      const secrets = withoutCommitted(known, hidden, session.world);
      const hide = (text: string): string => mask(text, secrets, { formats: false }).text;
      return { ...run, output: hide(run.output), report: run.report && hide(run.report) };
    }) ?? run;
  return {
    ...gates,
    runGate: async (command, cwd, seconds) => masked(await gates.runGate(command, cwd, seconds), cwd),
    async runInCopy(copy, command, directory, seconds) {
      const ran = await gates.runInCopy(copy, command, directory, seconds);
      return "run" in ran ? { ...ran, run: masked(ran.run, resolve(session.root, directory)) } : ran;
    },
  };
}
