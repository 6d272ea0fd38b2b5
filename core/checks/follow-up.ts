// What the agent reads when it is sent back. Hosts show it to the user too.
import type { Config } from "../config/schema.ts";
import { clip, printable } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { redact } from "../secrets/redact.ts";
import type { Finding } from "./findings/index.ts";
import type { Failure, FailureCategory } from "./result.ts";

/** Below the smallest cap that a host puts on a hook's text. */
const MAX_CHARS = 8800;

/** How much is shown on the first, second and later send-backs of a turn. */
const LEVELS = [
  { findings: 5, details: 0, outputChars: 0 },
  { findings: 8, details: 4, outputChars: 600 },
  { findings: 12, details: 8, outputChars: 2000 },
] as const;

/** With findings switched off, the output is all there is to go on. */
const BARE_OUTPUT_CHARS = 600;

/** Lines that would crowd the failure out of the end of an output. */
const NOISE = [
  /^npm notice\b/,
  // A frame inside Node itself.
  /\bnode:[\w/]{1,80}:\d{1,9}:\d{1,9}\)?$/,
  // What node:test counts besides passes and failures.
  /^[#ℹ] (?:suites \d|duration_ms \d|(?:cancelled|skipped|todo) 0$)/,
];

const STEPS: Partial<Record<FailureCategory, string[]>> = {
  verification: ["Start with the first finding.", "Make the smallest change that mends it.", "Check it, then finish."],
  stagnation: [
    "Undo the edits that did not help.",
    "Read the failing code and find the cause before you edit again.",
    "If you cannot mend it, tell the user what you tried.",
  ],
};

const WAY_OUT =
  "If the checks cannot honestly pass, end your message with a line `HARNESS_BLOCKED: <reason>` to stop and tell the user.";

/** Whether the agent may answer this failure by saying that it is blocked. */
export function mayBeBlocked({ report, rule }: Failure): boolean {
  return report?.outcome === "failed" || ["evidence", "ui-proof", "task"].includes(rule);
}

export function describeFinding({ name, file, line, message }: Finding): string {
  const place = file && (line ? `${file}:${line}` : file);
  const subject = name && place ? `${clip(name, 120)} (${place})` : name ? clip(name, 120) : place;
  return excerpt(subject ? `${subject}: ${message}` : message, 480);
}

function indented(text: string): string[] {
  return redact(text).split("\n").filter((line) => line.trim() !== "").map((line) => `    ${printable(line)}`);
}

/** Whole lines, so that no secret is cut loose from the label that marks it. */
export function lastLines(output: string, limit: number): string {
  const tail = redact(output.trimEnd().slice(-limit - 4096)).slice(-limit);
  return tail.length < limit ? tail : tail.slice(tail.indexOf("\n") + 1);
}

export function describeFailure(failure: Failure, level: number, { intelligence }: Config): string[] {
  const shown = LEVELS[Math.min(level, LEVELS.length - 1)]!;
  const findings = intelligence.gapFeedback || failure.output === undefined ? failure.findings : [];
  const outputChars = Math.max(shown.outputChars, findings.length === 0 ? BARE_OUTPUT_CHARS : 0);
  const telling = (failure.output ?? "").split("\n").filter((line) => !NOISE.some((noise) => noise.test(line))).join(
    "\n",
  );
  const output = outputChars > 0 ? indented(lastLines(telling, outputChars)) : [];
  const more = findings.length - shown.findings;
  return [
    ...findings.slice(0, shown.findings).flatMap((finding, index) => [
      `- ${describeFinding(finding)}`,
      ...index < shown.details ? indented(finding.detail ?? "") : [],
    ]),
    ...more > 0 ? [`- and ${more} more`] : [],
    ...(failure.remarks ?? []).map(printable),
    ...failure.tried ? [`Command: ${excerpt(failure.tried, 240)}`] : [],
    ...output.length > 0 ? ["Its output ended:", ...output] : [],
  ];
}

/** General advice, for `intelligence.autopilot`. */
function nextSteps(failures: readonly Failure[]): string[] {
  const worst = failures.find(({ category }) => category === "stagnation") ??
    failures.find(({ tried, findings }) => tried && findings.length > 0);
  const steps = worst && STEPS[worst.category];
  return steps ? [`Next: ${steps.map((step, index) => `${index + 1}. ${step}`).join(" ")}`] : [];
}

/** `attempt` counts this send-back too. Transcript readers know a send-back by the `(tlc rule=` in its first line. */
export function followUp(failures: readonly Failure[], attempt: number, config: Config): string {
  const { intelligence, grind } = config;
  const level = intelligence.progressiveContext ? attempt - 1 : 0;
  const blocks = failures.map((failure, index) => {
    const head = `${index === 0 ? "Sent back" : "Also"}: ${excerpt(failure.headline, 300)} (tlc rule=${failure.rule})`;
    const body = clip([head, ...describeFailure(failure, level, config)].join("\n"), MAX_CHARS / failures.length - 500);
    return `${body}\n${failure.need}`;
  });
  const isOnce = failures.every(({ maxSendBacks }) => maxSendBacks === 1);
  return [
    blocks.join("\n\n"),
    ...intelligence.autopilot ? nextSteps(failures) : [],
    ...failures.some(mayBeBlocked) ? [WAY_OUT] : [],
    ...isOnce ? [] : [`This is send-back ${attempt} of at most ${grind.maxLoops}.`],
  ].join("\n");
}
