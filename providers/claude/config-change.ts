// Claude Code takes up a change to its settings in mid-session, unless a hook refuses it.
import { asObject, asText, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { hookArguments } from "../shared/hook-command.ts";
import type { Delivery, HostEnvironment } from "../shared/provider.ts";
import { hooksFile } from "./paths.ts";

/** What in the settings on disk would stop our hooks. Any change loads all the files again, so all are read. */
export function whyHooksGoOff(
  payload: JsonObject,
  host: HostEnvironment,
  { linesOf, shared }: Delivery,
): string | undefined {
  // A skill is no setting, and the host does not let a hook refuse a managed one.
  if (payload.source === "skills" || payload.source === "policy_settings") return undefined;
  const read = (path: string): JsonObject | undefined => parseObject([...linesOf(path)].reverse().join("\n"));
  const users = hooksFile(host);
  const project = `${host.env("CLAUDE_PROJECT_DIR") ?? asText(payload.cwd)}/.claude`;
  const deciding = [`${project}/settings.local.json`, `${project}/settings.json`, users]
    .map((path) => ({ path, off: read(path)?.disableAllHooks }))
    .find(({ off }) => typeof off === "boolean");
  if (deciding?.off) return `${deciding.path} now sets "disableAllHooks"`;
  // A project's entries come and go with its branches.
  if (shared) return undefined;
  const settings = read(users);
  if (!settings) return `${users} is now missing or not plain JSON`;
  const entries = JSON.stringify(asObject(settings.hooks).PreToolUse ?? []);
  return entries.includes(hookArguments("claude", "tool-before")) ? undefined : `${users} has lost tlc's entries`;
}
