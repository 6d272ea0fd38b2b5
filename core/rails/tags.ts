// A rail names the tags of the calls that concern it, so that a hook loads no rail for any other call.
import { credentialsIn } from "../secrets/credentials.ts";
import { hasRandomPart } from "../secrets/looks.ts";
import type { Action, Caller, ToolCall } from "../session/event.ts";
import type { Analysis, Effect, Write } from "../shell/effects.ts";
import type { Masking } from "../shell/masking.ts";

export type Tag =
  | `action:${Action["kind"]}`
  /** The host's own name for the tool. */
  | `tool:${string}`
  /** Not counting a read of, or a write to, a device such as `/dev/null`. */
  | `effect:${Effect["kind"]}`
  /** `run:npm` for a program, and `run:npm test` for a program with that word among its arguments. */
  | `run:${string}`
  /** Before a call, for a script that it starts: `script:push` for an effect, and `script:run:npm` for a program. */
  | `script:${string}`
  | `masking:${Masking}`
  /** Raised by a rail, for the rest of the session or until it lowers it. */
  | `flag:${string}`
  /** It names a file that another live session has just written. */
  | "contested"
  /** Its text may hold the mask of a hidden secret. */
  | "quotes-mask"
  /** It writes text that may hold a credential. */
  | "credential"
  | "in-subagent"
  | "failed";

/** A subcommand comes early, whatever options are before it. */
const TAGGED_ARGUMENTS = 12;
/** Without its bracket, which a command may escape. */
const MASK_WORDS = "tlc hid ";

/** An edit may bring a value whose name is already in the file, and a command's edit does not say what it brings. */
function mayWriteCredential({ mode, content = "", replaced }: Write, action: Action): boolean {
  if (replaced || (mode === "edit" && (action.kind === "shell" || hasRandomPart(content)))) return true;
  return content.length > 15 && credentialsIn(content).length > 0;
}

export function tagsOf({ tool, action }: ToolCall, { effects }: Analysis, caller: Caller | undefined): Set<Tag> {
  const tags = new Set<Tag>([`action:${action.kind}`, `tool:${tool}`]);
  if (caller?.agentType) tags.add("in-subagent");
  if (action.kind === "shell" && action.command.includes(MASK_WORDS)) tags.add("quotes-mask");
  for (const effect of effects) {
    if (effect.kind === "write" && effect.content?.includes(MASK_WORDS)) tags.add("quotes-mask");
    if ("target" in effect && effect.target.path?.startsWith("/dev/")) continue;
    tags.add(`effect:${effect.kind}`);
    if (effect.kind === "write" && mayWriteCredential(effect, action)) tags.add("credential");
    if (effect.kind !== "run") continue;
    const [program, ...args] = effect.argv;
    tags.add(`run:${program}`);
    for (const arg of [effect.subcommand, ...args.slice(0, TAGGED_ARGUMENTS)]) tags.add(`run:${program} ${arg}`);
    if (effect.masking) tags.add(`masking:${effect.masking}`);
  }
  return tags;
}
