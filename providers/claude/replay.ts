import { asObject, asText, parseObject } from "../../core/lib/json.ts";
import type { Replay } from "../shared/history.ts";
import { claude } from "./index.ts";

export const replay: Replay = {
  folders: (host) => [`${claude.configDir(host)}/projects`],
  openingIn(row) {
    const [session, directory] = [asText(row.sessionId), asText(row.cwd)];
    return session && directory ? { session, directory } : undefined;
  },
  reader(path, read) {
    const { agentType } = parseObject(read(path.replace(/(\.jsonl)?$/, ".meta.json")) ?? "") ?? {};
    let mode: string | undefined;
    return (row) => {
      mode = asText(row.permissionMode) ?? mode;
      const { content, model } = asObject(row.message);
      if (row.type !== "assistant" || !Array.isArray(content)) return [];
      return content.map(asObject).filter(({ type }) => type === "tool_use").map(({ id, name, input }) => ({
        id: String(id),
        time: asText(row.timestamp),
        payload: {
          hook_event_name: "PreToolUse",
          session_id: row.sessionId,
          cwd: row.cwd,
          permission_mode: mode,
          agent_type: row.isSidechain ? agentType ?? row.attributionAgent : undefined,
          model,
          effort: { level: row.effort },
          tool_name: name,
          tool_input: input,
        },
      }));
    };
  },
};
