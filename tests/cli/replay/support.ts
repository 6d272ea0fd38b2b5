// The fixtures are rows from Claude Code 2.1.358 and Codex 0.177.3, run against a scripted model.
import { REPO } from "../../support/sandbox.ts";

const FIXTURES = {
  ".claude/projects/app": [
    "claude/session.jsonl",
    "claude/session/subagents/agent-1.jsonl",
    "claude/session/subagents/agent-1.meta.json",
  ],
  ".codex/sessions/2026/12/25": ["1-direct", "2-subagent", "3-code-mode"].map((name) => `codex/rollout-${name}.jsonl`),
};

/** Puts the real transcripts where the hosts keep them, with each of `swaps` replaced. */
export function keepRealTranscripts(box, swaps = {}) {
  for (const [folder, names] of Object.entries(FIXTURES)) {
    for (const name of names) {
      const text = Object.entries({ ...swaps, "{{project}}": box.project, "{{home}}": box.home }).reduce(
        (all, [from, to]) => all.replaceAll(from, to),
        Deno.readTextFileSync(`${REPO}/tests/fixtures/transcripts/${name}`),
      );
      box.write(`${box.home}/${folder}/${name.slice(name.indexOf("/") + 1)}`, text);
    }
  }
}

/** A row of Claude Code's. A string is a shell command, which is only ever text. */
export function callRow(call, cwd, fields = {}) {
  const [name, input] = typeof call === "string" ? ["Bash", { command: call }] : call;
  const content = [{ type: "tool_use", id: `toolu_${crypto.randomUUID()}`, name, input }];
  const timestamp = "2020-01-02T12:00:00.000Z";
  return JSON.stringify({ type: "assistant", message: { content }, timestamp, cwd, sessionId: cwd, ...fields });
}

export function keepCalls(box, calls, { cwd = box.project, name = "one", ...fields } = {}) {
  const text = calls.map((call) => `${callRow(call, cwd, fields)}\n`).join("");
  return box.write(`${box.home}/.claude/projects/any/${name}.jsonl`, text);
}

/** Each call that did not pass, with its verdict and rule. */
export async function verdicts(box, args = []) {
  const { rules } = await box.tlcJson(["replay", "--examples", "100", ...args]);
  return Object.fromEntries(
    rules.flatMap(({ rule, verdict, dependsOn, examples }) =>
      examples.map(({ call }) => [call, [verdict, rule, dependsOn].filter(Boolean).join(" ")])
    ),
  );
}
