import { parseObject } from "../../../core/lib/json.ts";
import { decodeText, messageOf, printable } from "../../../core/lib/text.ts";
import { type Status, statusText } from "../../../core/records/status-line.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { readText } from "../../../platform/os/files.ts";
import { hostEnvironment } from "../../../platform/os/host-environment.ts";
import { runProgram } from "../../../platform/os/programs.ts";
import { readStdin } from "../../../platform/os/system.ts";
import { hasTerminal, print, printJson } from "../../../platform/os/terminal.ts";
import type { StatusLine } from "../../../providers/shared/wiring.ts";
import { CommandError, type Invocation, UsageError } from "../../kit/command.ts";
import type { Host } from "../../setup/host.ts";
import { gatherStatus } from "./gather.ts";

const MAX_INPUT_BYTES = 1024 * 1024;
const KEPT_SECONDS = 5;
/** Set for the user's own command, which may itself call us. */
const NESTED = "TLC_IN_STATUSLINE";
const NO_SESSION = "the host runs this, with its session on stdin. To set that up, run `tlc statusline install`.";

/** What the user's own status line prints. Its failure must not take ours with it. */
async function runKept(host: Host, line: StatusLine, stdin: string): Promise<string> {
  const env = hostEnvironment();
  const kept = env[NESTED] ? undefined : line.wiredIn(readText(host.file) ?? "")?.kept;
  if (kept === undefined) return "";
  const options = { stdin, env: { ...env, [NESTED]: "1" }, timeoutSeconds: KEPT_SECONDS };
  const { stdout, failure } = await runProgram(["sh", "-c", kept], options);
  return stdout || (failure ? `Your own status line failed: ${excerpt(failure, 100)}` : "");
}

export async function show({ flags, machine }: Invocation, host: Host, line: StatusLine): Promise<void> {
  if (hasTerminal()) throw new UsageError(NO_SESSION);
  const input = decodeText(readStdin(MAX_INPUT_BYTES).bytes);
  if (input.trim() === "") throw new UsageError(NO_SESSION);
  const status = (): Promise<Status> => {
    const origin = line.decode(parseObject(input) ?? {});
    if (!origin) throw new CommandError(`the input names no ${host.provider.title} session`);
    return gatherStatus(host, origin, machine);
  };
  if (flags.json) return printJson(await status());
  const theirs = runKept(host, line, input).catch(() => "");
  let ours: string;
  try {
    ours = printable(statusText(await status()));
  } catch (error) {
    // The host shows nothing of a command that fails.
    ours = `tlc has no status: ${excerpt(messageOf(error), 200)}. Run tlc doctor.`;
  }
  print(...[await theirs, ours].filter(Boolean));
}
