// One run that leaves every stored format behind, and the commands that print JSON. Every released version must play it.
import { projectAt } from "../../platform/session/project.ts";
import { Agent } from "../../tests/support/agent.ts";
import { playSession } from "../../tests/support/everything.ts";
import { REPO, Sandbox } from "../../tests/support/sandbox.ts";

const on = { enabled: true };

const FILES = {
  "src/app.js": "export const app = 1;\n",
  ".tlc/harness/rules/push.md": "---\non: push\nrequire: [gate(test)]\notherwise: deny\n---\n",
  ".tlc/harness/config.json": {
    mode: "paired",
    floor: { rules: { "infra-destruction": { exceptCommands: ["terraform destroy -target=scratch"] } } },
    grind: { testCommand: "if grep -rn 'BROK[E]N' src; then exit 1; fi" },
    evidence: on,
    contract: on,
    // The sample must not age out of these.
    planGate: { ...on, windowMinutes: 100_000_000 },
    obs: { retentionDays: 36_500 },
    untrustedContent: { ...on, mode: "enforce" },
    shell: { stallDetection: true },
    rules: on,
    intelligence: { idleTurnGate: true, lessons: on },
  },
};

/** Never committed, so only an undo point holds it. */
export const DRAFT = { path: "draft.txt", text: "Zoë's only copy\r\n" };

const SET_UP = [
  "trust",
  "mode solo",
  "grind on",
  "contract on attribution",
  "config set grind.maxLoops 4 --global",
  "lessons add Project-lesson --ref src/app.js --gate test --pin",
  "lessons add Global-lesson --global --avoid Guessing",
];

/** These read what is stored, and change none of it. */
export const READERS = [
  "status",
  "why 100",
  "policy",
  "rules",
  "handoff",
  "constraints",
  "attest",
  "undo --list",
  "contract enforcers",
  "lessons list --all",
  "obs events 500",
];

const OTHERS = [
  "doctor",
  "version",
  "config get mode",
  "undo",
  "check terraform\0destroy",
  "gate run",
  "init --dry-run",
  "contract show",
  "contract preview",
  "obs report",
  "prices lookup gpt-4o",
  `replay ${REPO}/tests/fixtures/transcripts`,
];

export function newSandbox() {
  return new Sandbox().repository(FILES);
}

async function run(box, line, options) {
  const { code, stderr } = await box.tlc(line.split(" "), options);
  if (code !== 0) throw new Error(`tlc ${line}: ${stderr}`);
}

export async function playScenario(box) {
  for (const line of SET_UP) await run(box, `${line} --yes`);
  box.write(DRAFT.path, DRAFT.text);
  const ended = new Agent(box, { session: "ended" });
  await playSession(ended);
  await run(box, "lessons add Agent-lesson", { env: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "ended" } });
  await ended.send("end");
  box.write("src/app.js", "fine\n");
  // The same failure in a second session becomes a lesson.
  await playSession(new Agent(box));
  await run(box, "allow --yes");
}

export async function jsonOutputs(box, lines = [...READERS, ...OTHERS]) {
  const outputs = {};
  // Its name holds a hash of the sandbox's path.
  const { privateDir } = projectAt(box.project, box);
  for (const line of lines) {
    const { stdout } = await box.tlc([...line.split(" ").map((word) => word.replace("\0", " ")), "--json"]);
    outputs[line.replace(REPO, ".").replace("\0", " ")] = JSON.parse(
      stdout.replaceAll(privateDir, "/private").replaceAll(box.root, "/sandbox").replaceAll(REPO, "."),
    );
  }
  return outputs;
}
