import { assert, assertEquals } from "@std/assert";
import { AGENT_CLIS } from "../../../providers/agent-clis.ts";
import { REPO } from "../../support/hermetic.ts";

/** A variable that is read by name, and any string that is spelt like one, since many are read through a list. */
const NAMED =
  /(?:\benv(?:\.get)?|Variable)\("([A-Z]\w*)"|\benv\.([A-Z]{2}\w*)|["`]([A-Z][A-Z\d]*_[A-Z\d_]*)(?:"|\$\{)/g;
/** These judge other people's commands and code, whose variables are not ours. */
const JUDGES = /^core\/(shell|floor|secrets|rails\/call\/secret-write)\b/;
/** Markers in an agent's reply, and the pieces that the exporter's names are built from. */
const NOT_VARIABLES = /^(HARNESS_|CLIENT_|TLC_$)/;

function filesIn(folder) {
  return [...Deno.readDirSync(`${REPO}/${folder}`)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(`${folder}/${name}`) : /\.[jt]s$/.test(name) ? [`${folder}/${name}`] : []
  );
}

const SOURCES = [
  ...["core", "providers", "platform", "hooks", "cli"].flatMap(filesIn),
  "cli.ts",
  "install.ts",
  "mod.ts",
]
  .filter((file) => !JUDGES.test(file)).map((file) => [file, Deno.readTextFileSync(`${REPO}/${file}`)]);

const LISTED = Deno.readTextFileSync(`${REPO}/docs/reference/environment.md`).split("\n").filter((line) =>
  line.startsWith("| `")
)
  .flatMap((row) => row.split("|")[1].match(/[A-Z][\w*]+/g));

Deno.test("docs/reference/environment.md lists every variable that the source reads", () => {
  const read = [
    ...SOURCES.flatMap(([file, text]) =>
      [...text.matchAll(NAMED)].map((match) => [match.slice(1).find(Boolean), file])
    ),
    ...AGENT_CLIS.flatMap(({ marks }) => marks.map((name) => [name, "providers/agent-clis.ts"])),
  ];
  assert(read.some(([name]) => name === "TLC_HOME"), "the search itself must work");
  const isListed = (name) =>
    LISTED.some((each) => each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : each === name);
  assertEquals(read.filter(([name]) => !NOT_VARIABLES.test(name) && !isListed(name)), []);
});

Deno.test("docs/reference/environment.md lists no variable that the source has dropped", () => {
  assertEquals(
    LISTED.filter((name) => !SOURCES.some(([, text]) => text.includes(name.replace(/^TLC_(?=OTEL)|\*/g, "")))),
    [],
  );
});
