// What each mode holds against an added comment.
import type { Config } from "../../../config/schema.ts";
import { type Added, textOf } from "./added.ts";

type Mode = Config["comments"]["mode"];

const TAG = /^(?:why|hazard|invariant):/i;

/** Narrow on purpose: "previously seen keys" and "the user requested a refund" are about the program. */
const SESSION_REFERENCES = [
  /\bas (?:we |you |I )?(?:discussed|agreed|requested|asked|instructed)\b(?! (?:in|by|at|on|with|above|below)\b)/i,
  /\b(?:per|at) (?:your|our) (?:request|instructions?|feedback|discussion|conversation)\b/i,
  /\bper (?:the )?(?:user's (?:request|instructions?|feedback)|plan|review|feedback|discussion)(?=$|[,.;)])/i,
  /\byou (?:asked|requested|wanted|mentioned)\b|\b(?:our|this) (?:conversation|discussion) (?:above|earlier)\b/i,
  /\bthis (?:PR|MR|pull request|refactor(?:ing)?)\b|\b(?:before|after|in|with) this (?:change|fix)\b/i,
  /(?<!\bby |\bfor )\bnow (?:uses|returns|handles|supports|calls|takes|accepts)\b/i,
  /(?:^|[.:;,(] ?)previously(?:,| (?:we|this|it|the|was|used|had)\b)|\b(?:we|this|it) previously\b/i,
  /\b(?:we|this|it) used to\b|\b(?:old|previous|original) (?:implementation|code|approach)\b/i,
  /\bI(?:'ve| have)? (?:added|changed|removed|fixed|updated|replaced|moved)\b/,
];

export const NEEDS: Record<Mode, string> = {
  declared:
    "Delete each comment, or, where it says what the code cannot, start it with `why:`, `hazard:` or `invariant:`.",
  resolvable:
    "Delete each comment, or start it with `why:`, `hazard:` or `invariant:` and word it for a reader who never saw this session.",
  strict: "Delete each comment, and let names and structure say it. Tell the user anything that they cannot say.",
};

function sessionReference(comment: Added): string | undefined {
  const [text, earlier] = [textOf(comment), comment.was ? textOf(comment.was) : ""];
  return SESSION_REFERENCES.find((pattern) => pattern.test(text) && !pattern.test(earlier))?.exec(text)?.[0]
    .replace(/^\W+/, "");
}

export function objectionTo(comment: Added, mode: Mode): string | undefined {
  if (!comment.isDoc && !comment.was) {
    if (mode === "strict") return "an added comment";
    if (!comment.lines.some((line) => TAG.test(line))) return "no tag";
  }
  const reference = mode === "declared" ? undefined : sessionReference(comment);
  return reference && `"${reference}" needs this session to make sense`;
}
