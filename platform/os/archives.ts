import { attempt } from "../../core/lib/attempt.ts";
import { waitDeadline } from "./deadline.ts";
import { gitEnvironment } from "./git.ts";
import { runTimedSync } from "./timed-process.ts";

const MAX_SECONDS = 3;

/** Asks the programs that would unpack it. Their variables may hold options that do more than list. */
export function membersOf(archive: string): string[] {
  const [program, option] = /\.(zip|jar|whl)$/i.test(archive) ? ["unzip", "-Z1"] : ["tar", "-tf"];
  const env = gitEnvironment((name) => /^(TAR_OPTIONS|UNZIP|ZIPINFO)/.test(name));
  const deadline = Math.min(waitDeadline(), Date.now() + MAX_SECONDS * 1000);
  const ended = attempt(() => runTimedSync({ program, args: [option, archive], env, deadline, grouped: true }));
  return ended?.code === 0 ? new TextDecoder().decode(ended.output).split(/\r?\n/) : [];
}
