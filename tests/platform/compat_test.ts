import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Agent } from "../support/agent.ts";
import { stateFiles } from "../support/everything.ts";
import { FROZEN, jsonOutputs, newSandbox, placesOf, playScenario } from "../../_tools/freeze/scenario.ts";

/** Each field's path with its type. A list stands for all its items, and null for any type. */
function shapeOf(value, path = "") {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => shapeOf(item, `${path}[]`))];
  if (value === null) return [`${path}:`];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  // A date or a path as a key is data.
  return [
    `${path}: object`,
    ...Object.entries(value).flatMap(([key, member]) => shapeOf(member, `${path}.${/^\d|^\//.test(key) ? "*" : key}`)),
  ];
}

for (const { name } of Deno.readDirSync(FROZEN)) {
  const { state, outputs } = JSON.parse(Deno.readTextFileSync(`${FROZEN}/${name}`));

  Deno.test(`what ${name} stored opens whole`, async () => {
    using box = await newSandbox();
    const placed = (text) => placesOf(box).reduce((rest, [place, mark]) => rest.replaceAll(mark, place), text);
    for (const [path, content] of Object.entries(state)) {
      box.write(placed(path), content.base64 ? Uint8Array.fromBase64(content.base64) : placed(content));
    }
    const now = await jsonOutputs(box);
    const texts = (lessons) => JSON.stringify(lessons).match(/"instruction":"[^"]*"/g).sort();
    assertEquals(now.why.decisions, outputs.why.decisions.map((old) => ({ outcome: null, tests: null, ...old })));
    assertEquals(now.handoff.last, outputs.handoff.last);
    assertEquals(texts(now["lessons list --all"]), texts(outputs["lessons list --all"]));
    assertEquals([now.status.gates.commands[0].trusted, now.status.rails.mode], [true, {
      value: "solo",
      origin: "switch",
    }]);
    assertEquals((await box.tlc(["attest"])).code, 0);

    const [oldest] = outputs["undo --list"].points.slice(-1);
    assertEquals(now["undo --list"].points.map(({ id }) => id), outputs["undo --list"].points.map(({ id }) => id));
    box.write("since.txt", "new");
    assertEquals([(await box.tlc(["undo", oldest.id, "since.txt", "--yes"])).code, box.exists("since.txt")], [
      0,
      false,
    ]);

    const agent = new Agent(box);
    assertEquals((await agent.asks("echo x > hooks.json")).rule, "user-constraint");
    const { followUp, stderr } = await agent.turn({ "src/app.js": "BROKEN again\n" });
    assertStringIncludes(followUp, "rule=grind");
    assertEquals([stderr, stateFiles(box).filter((path) => path.includes("damaged"))], ["", []]);
  });

  Deno.test(`every field that ${name} printed is still printed, with its type`, async () => {
    using box = await newSandbox();
    await playScenario(box);
    const [was, is] = [shapeOf(outputs), shapeOf(await jsonOutputs(box))];
    assert(was.length > 200);
    assertEquals([...new Set(was)].filter((field) => !is.some((other) => other.startsWith(field))), []);
  });
}
