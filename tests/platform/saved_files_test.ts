// Files that people edit, as their editors really save them.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { planWiring } from "../../cli/setup/hooks-file.ts";
import { allHosts } from "../../cli/setup/host.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import { projectAt } from "../../platform/session/project.ts";
import { Sandbox } from "../support/sandbox.ts";

function utf16(text, littleEndian) {
  const view = new DataView(new ArrayBuffer(2 * text.length + 2));
  `\uFEFF${text}`.split("").forEach((char, index) => view.setUint16(2 * index, char.charCodeAt(0), littleEndian));
  return new Uint8Array(view.buffer);
}

const SAVED = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  "UTF-16LE with CRLF": (text) => utf16(text.replaceAll("\n", "\r\n"), true),
  "UTF-16BE": (text) => utf16(text, false),
  "tabs and trailing space": (text) => text.replaceAll("  ", "\t").replaceAll("\n", " \n"),
  "trailing commas": (text) => text.replace(/(true|"|})\n( *})/g, "$1,\n$2"),
};

const POLICY = {
  ".tlc/harness/config.json": '{\n  "rules": {\n    "enabled": true\n  },\n  "projectName": "café"\n}\n',
  ".tlc/harness/rules/push.md": "---\non: push\nrequire:\n  - command(npm test)\notherwise: deny\n---\nTest first.\n",
};

for (const [name, save] of Object.entries(SAVED)) {
  Deno.test(`${name}: config, rules and lesson imports read as the clean files do, and settings are wired or named`, async () => {
    using box = new Sandbox();
    const machine = { ...box, binDir: box.home, env() {} };
    const read = (as) => {
      for (const [path, text] of Object.entries(POLICY)) box.write(path, as(text));
      const { config, rules, problems } = loadPolicy(projectAt(box.project, machine), machine);
      return { config, rules, problems };
    };
    assertEquals(read(save), read((text) => text));

    await box.tlc([
      "lessons",
      "import",
      box.write("lessons.md", save("# Lessons\n- Use the café API\n- Keep it short\n")),
    ]);
    const listed = (await box.tlc(["lessons", "list", "--json"])).stdout;
    for (const lesson of ['"Use the café API"', '"Keep it short"']) assertStringIncludes(listed, lesson);

    const [host] = await allHosts(machine);
    box.write(host.file, save('{\n  "model": "opus"\n}\n'));
    const outcome = await Promise.try(() => planWiring(host).after).catch((error) => error.message);
    assert(
      name.startsWith("UTF-16") ? outcome.includes("not saved as UTF-8") : outcome.includes("hook claude stop"),
      outcome,
    );
  });
}

Deno.test("no-break spaces pasted into a rule read as spaces", () => {
  using box = new Sandbox();
  const machine = { ...box, env() {} };
  for (const [path, text] of Object.entries(POLICY)) box.write(path, text);
  const proof = "command(npm test) since session".replaceAll(" ", "\u00A0");
  box.write(".tlc/harness/rules/push.md", `---\non: push\nrequire: ${proof}\notherwise: deny\n---\nTest first.\n`);
  assertEquals(loadPolicy(projectAt(box.project, machine), machine).rules[0].require, [
    { kind: "command", value: "npm test", since: "session" },
  ]);
});

Deno.test("an empty config is no config, and an empty rule file is named", () => {
  using box = new Sandbox();
  const machine = { ...box, env() {} };
  box.write(`${box.tlcHome}/config.json`, { rules: { enabled: true } });
  for (const path of Object.keys(POLICY)) box.write(path, "");
  assertEquals(
    loadPolicy(projectAt(box.project, machine), machine).problems.map((problem) => problem.includes("push.md")),
    [true],
  );
});
