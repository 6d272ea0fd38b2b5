import type { GatePorts } from "../../core/checks/gates/runner.ts";
import type { Session } from "../../core/session/session.ts";
import { readHead, remove, writeAll, writeAtomic } from "../os/files.ts";
import { takeLock } from "../os/locks.ts";
import { runGateProcess } from "../os/process-group.ts";
import { stateFile } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";

export function gatePorts(session: Session, project: Project): GatePorts {
  const inState = (name: string): string => stateFile(project, name, (why) => session.warn(why));
  return {
    async lockGates(holder, seconds) {
      const path = `${project.privateDir}/grind.lock`;
      const file = await takeLock(path, seconds * 1000);
      if (!file) return readHead(path) || "another session";
      // A throw would leave the lock held, and the next run would wait for it.
      session.attempt("say who runs the gates", () => {
        file.truncateSync();
        writeAll(file, holder);
      });
      return file;
    },
    async runGate(command, cwd, seconds) {
      const reportFile = session.attempt("prepare the gate's report", () => {
        const path = inState("gate-report.json");
        remove(path);
        return path;
      });
      const variables: Record<string, string> = reportFile ? { HARNESS_GATE_REPORT: reportFile } : {};
      return {
        ...await runGateProcess({ command, cwd, seconds, variables }),
        report: reportFile && readHead(reportFile),
      };
    },
    async runInCopy(copy, command, directory, seconds) {
      const { runInCopy } = await import("../checks/run-in-copy.ts");
      return runInCopy(project, { ...copy, command, directory, seconds });
    },
    writeLastGate: (report) => writeAtomic(inState("last-gate.json"), `${JSON.stringify(report, null, 2)}\n`),
  };
}
