// Lessons that someone wrote down.
import type { JsonObject } from "../../lib/json.ts";
import { sha256 } from "../../lib/text.ts";
import { ANY_GATE, IN_SESSION, type Lesson, type Ref } from "./lesson.ts";

export interface Author {
  isAgent: boolean;
  /** Whether its session has read untrusted content. `unknown` where nothing was watching. */
  untrusted?: true | "unknown";
}

export interface Draft {
  instruction: string;
  gate?: string;
  avoid?: string;
  prefer?: string;
  tokens?: string[];
  refs?: Ref[];
  until?: string;
  pinned?: boolean;
  enforcer?: string;
}

export async function authoredId(instruction: string): Promise<string> {
  return `manual:${(await sha256(instruction.trim().toLowerCase())).slice(0, 12)}`;
}

export function isOperators({ tier, pinned, foreign, stored }: Lesson): boolean {
  return !foreign && (tier !== "project" || pinned || stored.category !== IN_SESSION);
}

/** What writing it sets. Counters, and fields that we do not know, stay as they are on the lesson it replaces. */
export function authoredFields(draft: Draft, author: Author, replaced?: Lesson): JsonObject {
  return {
    instruction: draft.instruction,
    failedGate: draft.gate ?? ANY_GATE,
    category: author.isAgent ? IN_SESSION : "authored",
    triggerTokens: draft.tokens ?? [],
    avoid: draft.avoid ?? "",
    prefer: draft.prefer ?? "",
    status: "active",
    pinned: draft.pinned ?? false,
    refs: draft.refs ?? [],
    validTo: draft.until,
    enforced_by: draft.enforcer,
    staleReason: undefined,
    // Only the operator can vouch for a text, by adding it again.
    untrusted: author.isAgent ? author.untrusted ?? replaced?.stored.untrusted : undefined,
  };
}
