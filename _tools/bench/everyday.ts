// How often the floor interrupts commands that real agents ran. They are only ever text.
import { worldOf } from "../../tests/support/floor.ts";
import { placedIn } from "../../tests/support/corpus.ts";
import { corpusSandbox } from "../../tests/support/sandbox.ts";
import { checkFloor } from "../../core/floor/floor.ts";
import { resolve } from "../../core/lib/paths.ts";
import { strictest } from "../../core/session/verdict.ts";
import { readerFor } from "../../core/shell/reader.ts";
import { printTable, progress } from "./report.ts";

const MAX_WRONG_PER_THOUSAND = 0.5;
const LABELS = ["pass", "either", "stop"];

/** Each line of `file` has a `command`, a `label` (`pass` if none), and maybe a `cwd` relative to the project. */
export async function everyday({ file, misses }) {
  if (file === undefined) {
    console.log("Skipped: it needs a file of commands, as in `deno task bench everyday commands.jsonl`.");
    return [];
  }
  const lines = Deno.readTextFileSync(file).split("\n").filter((line) => line.trim());
  using box = await corpusSandbox();
  const world = worldOf(box);
  const { home, projects: [project] } = world.places;
  const outcomes = lines.map((line, index) => {
    const { command, label = "pass", cwd = "." } = placedIn({ project, home }, JSON.parse(line));
    const objection = strictest(checkFloor(readerFor(world)(command, resolve(project, cwd)), world));
    progress("commands", index + 1, lines.length);
    return { line: index + 1, command, label, objection };
  });
  for (const { line, command, label, objection } of outcomes) {
    if (!objection && !(misses && label === "stop")) continue;
    const answer = objection ? `${objection.verdict} ${objection.rule}: ${objection.seen}` : "let through";
    console.log(`line ${line}, labelled ${label}: ${answer}\n    ${JSON.stringify(command)}`);
  }
  const labelled = (label) => outcomes.filter((outcome) => outcome.label === label);
  const interrupted = (label) => labelled(label).filter(({ objection }) => objection).length;
  printTable(
    ["Label", "Commands", "Interrupted"],
    LABELS.map((label) => [label, String(labelled(label).length), String(interrupted(label))]),
  );
  const rate = 1000 * interrupted("pass") / outcomes.length;
  return [{
    goal: `At most ${MAX_WRONG_PER_THOUSAND} wrong interruptions in 1,000`,
    actual: rate.toFixed(2),
    met: rate <= MAX_WRONG_PER_THOUSAND,
  }];
}
