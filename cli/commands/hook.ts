import type { HandlerName } from "../../core/session/event.ts";
import type { Entry } from "../../hooks/runner/run.ts";
import { type Command, CommandError } from "../kit/command.ts";

const ENTRIES: Record<HandlerName, () => Promise<{ main: Entry }>> = {
  "session-start": () => import("../../hooks/session-start.ts"),
  "session-end": () => import("../../hooks/session-end.ts"),
  "prompt-submit": () => import("../../hooks/prompt-submit.ts"),
  "tool-before": () => import("../../hooks/tool-before.ts"),
  "tool-after": () => import("../../hooks/tool-after.ts"),
  "tool-failure": () => import("../../hooks/tool-failure.ts"),
  "subagent-start": () => import("../../hooks/subagent-start.ts"),
  "subagent-stop": () => import("../../hooks/subagent-stop.ts"),
  "stop": () => import("../../hooks/stop.ts"),
  "compact-before": () => import("../../hooks/compact-before.ts"),
  "response-after": () => import("../../hooks/response-after.ts"),
  "session-change": () => import("../../hooks/session-change.ts"),
};

export const command: Command = {
  summary: "Answer one host event from stdin. Hosts run this; you do not need to.",
  usage: "<host> <handler>",
  details: `Handlers: ${Object.keys(ENTRIES).join(", ")}.`,
  maxArgs: 2,
  async run({ args: [host, handler = ""] }) {
    // Exit 1, because hosts read exit 2 as a refusal of the call.
    if (!Object.hasOwn(ENTRIES, handler)) throw new CommandError(`no handler "${handler}". See \`tlc hook --help\`.`);
    await (await ENTRIES[handler as HandlerName]()).main(host);
  },
};
