import type { Block } from "./compose.ts";
import type { Policy } from "../policy/policy.ts";
import type { AnyHook } from "../session/session.ts";

/** A point at which the model is told something. */
export interface Moment {
  /** `compact` follows a compaction, which may have lost all that the model was told before. */
  kind: "new" | "resume" | "compact" | "prompt" | "subagent";
  hook: AnyHook;
  policy: Policy;
  /** The user's, when `kind` is `prompt`. */
  prompt?: string;
}

export interface Offer extends Block {
  /** Runs once the text has gone out. A source itself only reads, so that a preview changes nothing. */
  delivered?(): void;
  /**
   * Set for standing text that may go into the host's rules file in place of the hook's reply. With `auto`, it does
   * where the host cannot be trusted with context. Offer the block even when it is empty, so that its file is removed.
   */
  file?: "auto" | "always" | "never";
}

export type ContextSource = (moment: Moment) => Offer[] | Promise<Offer[]>;

export function isSessionStart({ kind }: Moment): boolean {
  return kind === "new" || kind === "resume" || kind === "compact";
}
