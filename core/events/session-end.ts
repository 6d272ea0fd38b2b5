import { abandonOwed } from "../checks/owed.ts";
import { gardenLessons } from "../context/lessons/learn.ts";
import type { LessonPorts } from "../context/lessons/shown.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { countUsage, type UsagePorts } from "../records/cost/usage.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";

export interface SessionEndPorts extends PolicyPort, LessonPorts, UsagePorts {
  /** If the session is resumed, it then takes the policy afresh, as a new one would. */
  releasePolicy(): void;
  attest(): Promise<unknown>;
  /** In a process that nobody waits for. */
  startExport(endpoint: string | null): void;
}

/** Hosts give this event little time, so what matters most comes first. */
export async function sessionEnd(session: SessionAt<"session-end">, ports: SessionEndPorts): Promise<Reply> {
  session.record("session.end");
  const policy = await ports.policy();
  const { export: { atSessionEnd, endpoint } } = policy.config;
  // Once this row is written, the session is attested even if the hook is killed.
  session.flushRecords();
  ports.releasePolicy();
  session.writes.update(({ writes }) => writes.forEach((write) => write.ended ||= write.session === session.key));
  if (policy.checksTurns) session.attempt("keep what is owed", () => abandonOwed(session));
  await session.attemptAsync("attest the session", ports.attest);
  gardenLessons(session, ports, policy);
  await session.attemptAsync("count the tokens used", () => countUsage(session, ports, policy));
  // The export must find this session's last records.
  session.flushRecords();
  if (atSessionEnd) session.attempt("start the export", () => ports.startExport(endpoint));
  return {};
}
