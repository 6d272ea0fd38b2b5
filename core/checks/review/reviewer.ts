// The reviewer's name, and how an agent calls on it.

export const REVIEWER = "tlc-reviewer";

/** All that the author may say to it. */
export const REVIEW_PROMPT = "Review the work.";

export const SPAWN_REVIEWER: string =
  `spawn the ${REVIEWER} subagent with the prompt "${REVIEW_PROMPT}" and nothing else, and wait for its verdict`;

export const HOW_TO_GET_REVIEW: string =
  `After your last edit, ${SPAWN_REVIEWER}. If you have no such subagent, tell the user.`;

export function isReviewer(agentType: string | undefined): boolean {
  return agentType?.trim().toLowerCase() === REVIEWER;
}
