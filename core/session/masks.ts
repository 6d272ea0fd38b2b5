/** The name of the session's document. */
export const MASKS = "masks";
export const MAX_MASKS = 500;

/** What a session remembers of the secrets in its calls' output: names, and never a value. */
export interface Masks {
  /** The masks that the agent was shown. */
  shown: string[];
  /** What each agent has been told of. */
  told: string[];
}

export function noMasks(): Masks {
  return { shown: [], told: [] };
}
