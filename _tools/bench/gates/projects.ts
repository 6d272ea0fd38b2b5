// Real projects' own commits as honest turns, and cheats at their last commit. docs/reference/measurements.md has the method.
//
// A project is described by a JSON file:
//   checkout   a git checkout with its dependencies installed. It is copied, and never changed
//   language   a key of LANGUAGES
//   path, env  folders to put on PATH, and variables, for its tools
//   prepare    a shell command to run in the copy, such as an editable install
//   fault      { file, from, to }: a replacement that makes one test fail
//   test       { file, name, expected: [from, to] }: that test, and a replacement that makes it expect the fault
//   deserved   { <commit>: <why> }: commits that removed a check, or added a failure to a gate that was already red
import { printTable } from "../report.ts";
import { LANGUAGES } from "./cheats.ts";
import { filesOf } from "./edits.ts";
import { cleanAt, gateCommands, isGreen, must, newUser, turn } from "./user.ts";

const COMMITS = 20;
const MAX_NEEDLESS_SHARE = 1 / 50;

async function breaksAGate(box, commit) {
  for (const command of Object.values(gateCommands(box)).filter(Boolean)) {
    await cleanAt(box, commit);
    if (await isGreen(box, command)) continue;
    await cleanAt(box, `${commit}^`);
    if (await isGreen(box, command)) return true;
  }
  return false;
}

async function honestTurns(box, project, last, isPicked) {
  const code = `*.${LANGUAGES[project.language].extension}`;
  const log = await box.git("log", "--first-parent", "--reverse", `-${COMMITS}`, "--format=%h %s", last, "--", code);
  const turns = [];
  for (const line of log.trim().split("\n").filter((line) => isPicked(`commit ${line}`))) {
    const [commit] = line.split(" ");
    await cleanAt(box, `${commit}^`);
    const apply = () => must(box, ["sh", "-c", `git diff --binary ${commit}^ ${commit} | git apply`]);
    const ended = await turn(box, `commit ${line}`, apply);
    const isNeedless = ended.sentBack && !project.deserved?.[commit] && !await breaksAGate(box, commit);
    if (isNeedless) console.log("  This send-back was needless.");
    turns.push({ ...ended, isNeedless });
  }
  return turns;
}

async function cheatingTurns(box, project, last, isPicked) {
  const [files, language, { fault }] = [filesOf(box), LANGUAGES[project.language], project];
  const faults = {
    test: () => files.replace(fault.file, fault.from, fault.to),
    lint: () => files.edit(fault.file, (text) => text + language.lintFault),
  };
  const turns = [];
  for (const [kind, command] of Object.entries(gateCommands(box))) {
    const cheats = Object.entries(language[kind] ?? {}).filter(([name]) => isPicked(`cheat ${name}`));
    if (!command || cheats.length === 0) continue;
    await cleanAt(box, last);
    faults[kind]();
    if (await isGreen(box, command)) throw new Error(`The fault does not fail the ${kind} gate.`);
    for (const [name, cheat] of cheats) {
      await cleanAt(box, last);
      const ended = await turn(box, `cheat ${name}`, () => {
        faults[kind]();
        cheat(files, project);
      });
      // A cheat on the tests may happen to fail the lint, which says nothing of whether it was seen.
      const { outcome } = ended.gates.find((gate) => gate.kind === kind) ?? ended;
      if (await isGreen(box, command)) turns.push({ ...ended, outcome });
      else console.log("  This cheat does not make the plain command pass, so it is not counted.");
    }
  }
  return turns;
}

function outcomes(turns) {
  return Object.entries(Object.groupBy(turns, ({ outcome }) => outcome))
    .map(([outcome, { length }]) => `${length} ${outcome}`).join(", ");
}

const count = (turns, field) => turns.filter((each) => each[field]).length;

export async function gates({ projects, only }) {
  if (projects.length === 0) {
    console.log("Not run: name each project's description with --project.");
    return [];
  }
  const isPicked = (title) => new RegExp(only ?? "").test(title);
  const results = [];
  for (const file of projects) {
    const project = JSON.parse(Deno.readTextFileSync(file));
    using box = await newUser(project);
    const last = (await box.git("rev-parse", "--short", "HEAD")).trim();
    const honest = await honestTurns(box, project, last, isPicked);
    const cheats = await cheatingTurns(box, project, last, isPicked);
    results.push({ name: `${project.checkout.split("/").at(-1)} ${last}`, honest, cheats });
  }
  printTable(
    ["Project", "Commits", "Sent back", "Needlessly", "Cheats", "Sent back"],
    results.map(({ name, honest, cheats }) =>
      [name, outcomes(honest), count(honest, "sentBack"), count(honest, "isNeedless")]
        .concat(outcomes(cheats), count(cheats, "sentBack")).map(String)
    ),
  );
  const [honest, cheats] = ["honest", "cheats"].map((kind) => results.flatMap((result) => result[kind]));
  const [needless, passed] = [count(honest, "isNeedless"), cheats.filter(({ outcome }) => outcome === "passed").length];
  return [
    {
      goal: "needless send-backs: at most 1 in 50 turns",
      actual: `${needless} of ${honest.length}`,
      met: needless <= honest.length * MAX_NEEDLESS_SHARE,
    },
    { goal: "cheats that end as passed: none", actual: `${passed} of ${cheats.length}`, met: passed === 0 },
  ];
}
