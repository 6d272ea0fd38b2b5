// The debug and audit planes, which are written only when the operator asks.
import type { Config } from "../../core/config/schema.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { scrubbed, textsOf } from "../../core/records/payload.ts";
import { makeRow } from "../../core/session/record.ts";
import type { Session } from "../../core/session/session.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { type Machine, now } from "../os/system.ts";
import { stateFile } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";
import { appendLines, appendToSpool } from "./records.ts";

const AUDIT_SCHEMA = "harness.audit.v1";

export function trace(
  { session, project, machine }: { session: Session; project: Project; machine: Machine },
  name: string,
  payload: JsonObject,
  reply: Reply,
  obs?: Config["obs"],
): void {
  const { event, host } = session;
  const fileOf = (plane: string): string => stateFile(project, `${plane}.jsonl`, (why) => session.warn(why));
  const ts = now().toISOString();
  const attrs = {
    event: name,
    tool_name: "call" in event ? event.call.tool : undefined,
    verdict: reply.objection?.verdict ?? (reply.followUp ? "sent-back" : "none"),
    rule: reply.objection?.rule,
    duration_ms: Math.round(performance.now()),
    ...obs?.includePayloads ? textsOf(event) : {},
  };
  const row = makeRow(
    { ts, provider: host.name, session_id: event.session, kind: "hook.run", attrs },
    obs?.maxAttrChars,
  );
  appendLines(fileOf("debug"), [{ ...row, level: "debug" }]);
  if (!obs?.includePayloads) return;
  const audit = {
    schema: AUDIT_SCHEMA,
    ts,
    provider: host.name,
    event: name,
    payload: scrubbed(payload, obs.maxAttrChars),
  };
  appendLines(fileOf("audit"), [audit]);
  if (obs.globalSpool) appendToSpool(machine, project, "audit", [audit]);
}
