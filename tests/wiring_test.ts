// A reader without its writer looks as if it works, because its default is plausible. So does the reverse.
import { assert, assertEquals } from "@std/assert";
import { leavesOf } from "../core/config/layers.ts";
import { configSchema } from "../core/config/schema.ts";
import { PROVIDERS } from "../providers/registry.ts";
import { readsIn } from "./support/config-reads.ts";
import { sourceFiles } from "./support/graph.ts";
import { REPO } from "./support/sandbox.ts";

function codeIn(files) {
  return new Map(
    files.map((file) => [file, Deno.readTextFileSync(`${REPO}/${file}`).replace(/^\s*(\/\/|\/?\*).*$/gm, "")]),
  );
}

const SOURCE = codeIn([
  ...["core", "providers", "platform", "hooks", "cli"].flatMap(sourceFiles),
  "mod.ts",
  "cli.ts",
  "install.ts",
]);

function textOutside(pattern) {
  return [...SOURCE].filter(([file]) => !pattern.test(file)).map(([, code]) => code).join("\n");
}

/** As a property, or by destructuring. Being set in an object, as in a rail's example, is not being read. */
function isRead(name, code) {
  return new RegExp(`\\.${name}\\b|[{,]\\s*${name}(\\s*[,}=]|: [{a-z]\\w*\\s*[,}]\\s*=|: \\{[^{}]*\\} \\})`).test(code);
}

/** A key is read where its member is taken from its own section, whatever other sections have one of that name. */
function unreadKeys(keys, reads) {
  return keys.filter((key) => !reads.has(`config.${key}`.split(".").slice(-2).join(".")));
}

Deno.test("every config key is read", () => {
  // These only describe the config.
  const files = [...SOURCE.keys()].filter((file) =>
    !/^(core\/config\/init|cli\/commands\/(status|doctor))\//.test(file)
  );
  const reads = readsIn(files.map((file) => [file, Deno.readTextFileSync(`${REPO}/${file}`)]));
  // A gate's command is found by its kind, and an alias is translated by its dotted name.
  const aliases = SOURCE.get("core/config/aliases.ts");
  const keys = leavesOf(configSchema).map(([key]) => key)
    .filter((key) =>
      key !== "version" && !aliases.includes(`alias: "${key}"`) && !/^grind\.(lint|test)Command$/.test(key)
    );
  // A floor rule's switches are found by its id, so it is enough that the floor reads a member of that name.
  const floor = textOutside(/^(?!core\/floor\/)/);
  const isReadById = (key) => key.startsWith("floor.rules.") && isRead(key.split(".").at(-1), floor);
  assertEquals(unreadKeys(keys, reads).filter((key) => !isReadById(key)), []);
});

Deno.test("a section's `enabled` is not taken to be read because another's is", () => {
  const code = `const { enabled } = config.undo;
    const { intelligence: { lessons: settings } } = config;
    const isOn = settings.enabled && config.planGate.windowMinutes > 0;
    const example = { planGate: { enabled: true } };`;
  const keys = ["undo.enabled", "intelligence.lessons.enabled", "planGate.enabled", "planGate.windowMinutes"];
  assertEquals(unreadKeys(keys, readsIn([["sample.ts", code]])), ["planGate.enabled"]);
});

Deno.test("every capability and every member of a provider is read", () => {
  const code = textOutside(/^providers\/(?!shared\/)\w+\//);
  const names = new Set(
    PROVIDERS.flatMap((provider) => [...Object.keys(provider), ...Object.keys(provider.capabilities)]),
  );
  assertEquals([...names].filter((name) => !isRead(name, code)), []);
});

Deno.test("every member of a union of strings is written somewhere", () => {
  const UNION = /(?:\|\s*)?"[\w .-]+"(?:\s*\|\s*"[\w .-]+")+/g;
  const READ = /[!=]== "[^"\n]*"|case "[^"\n]*"|\.(?:includes|has)\("[^"\n]*"\)/g;
  const all = textOutside(/\.d\.ts$/);
  const members = new Set([...all.matchAll(UNION)].flatMap(([union]) => union.match(/"[^"]+"/g)));
  assert(members.has('"gate.outcome"'), "the search itself must work");
  // In `Pick<A, "a" | "b">`, the members are names of fields.
  const written = all.replace(UNION, "").replace(READ, "");
  assertEquals(
    [...members].filter((member) =>
      !written.includes(member) && !new RegExp(`[\\s{.]${member.slice(1, -1)}\\??[:(,]`).test(written)
    ),
    [],
  );
});

Deno.test("every export is used", () => {
  const words = new Map();
  for (const code of [...SOURCE.values(), ...codeIn(["tests", "_tools"].flatMap(sourceFiles)).values()]) {
    for (const word of code.match(/\w+/g) ?? []) words.set(word, (words.get(word) ?? 0) + 1);
  }
  const unused = [...SOURCE].flatMap(([file, code]) =>
    [...code.matchAll(/^export (?:async )?(?:function\*?|const|class|interface|type) (\w+)/gm)]
      .filter(([, name]) => words.get(name) === 1).map(([, name]) => `${file}: ${name}`)
  );
  assertEquals(unused, []);
});

Deno.test("no tracked file holds the path of someone's home", async () => {
  // Examples use these names, and a frozen sample's paths start with a placeholder.
  const pattern = String
    .raw`(?<!}})(/home|/Users|\\Users)[/\\]+(?!(me|user|you|dev|runner|O'Neil)\b)[A-Za-z][\w.-]*[/\\]|/root/\.(cache/deno|cargo|pyenv|npm|local)\b`;
  const args = ["-c", "safe.directory=*", "grep", "-nIP", pattern, "--", ".", ":!tests/wiring_test.ts"];
  const { code, stdout } = await new Deno.Command("git", { args, cwd: REPO }).output();
  assertEquals([code, new TextDecoder().decode(stdout)], [1, ""]);
});
