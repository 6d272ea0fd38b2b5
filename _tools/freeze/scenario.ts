// One run that leaves every stored format behind, and the commands that print JSON.
import { projectAt } from "../../platform/session/project.ts";
import { Agent } from "../../tests/support/agent.ts";
import { FILES, playSession } from "../../tests/support/everything.ts";
import { REPO, Sandbox } from "../../tests/support/sandbox.ts";

export const FROZEN = `${REPO}/tests/fixtures/compat`;

const COMMANDS = [
  "status",
  "doctor",
  "why",
  "policy",
  "rules",
  "handoff",
  "constraints",
  "attest",
  "version",
  "config get mode",
  "undo",
  "undo --list",
  "check terraform\0destroy",
  "gate run",
  "init --dry-run",
  "contract show",
  "contract enforcers",
  "contract preview",
  "lessons list --all",
  "obs events",
  "obs report",
  "prices lookup gpt-4o",
  `replay ${REPO}/tests/fixtures/transcripts`,
];

export function newSandbox() {
  return new Sandbox().repository(FILES);
}

export async function playScenario(box) {
  for (
    const words of [
      "trust",
      "mode solo",
      "lessons add Project-lesson --ref src/app.js",
      "lessons add Global-lesson --global",
    ]
  ) {
    await box.tlc([...words.split(" "), "--yes"]);
  }
  const ended = new Agent(box, { session: "ended" });
  await playSession(ended);
  await ended.send("end");
  box.write("src/app.js", "fine\n");
  await playSession(new Agent(box));
  await box.tlc(["allow", "--yes"]);
}

export async function jsonOutputs(box) {
  const outputs = {};
  for (const line of COMMANDS) {
    const { stdout } = await box.tlc([...line.split(" ").map((word) => word.replace("\0", " ")), "--json"]);
    outputs[line.replace(REPO, ".").replace("\0", " ")] = JSON.parse(
      stdout.replaceAll(box.root, "/sandbox").replaceAll(REPO, "."),
    );
  }
  return outputs;
}

/** What differs from one sandbox to the next, with the marks that stand for it. */
export function placesOf(box) {
  return [[projectAt(box.project, box).privateDir, "{{private}}"], [box.root, "{{root}}"]];
}
