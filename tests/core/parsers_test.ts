import { assert, assertEquals } from "@std/assert";
import { resolveConfig } from "../../core/config/layers.ts";
import { loadContract } from "../../core/context/contract/rule.ts";
import { isObject } from "../../core/lib/json.ts";
import { loadRules } from "../../core/rails/operator/load.ts";
import { HANDLERS } from "../../core/session/event.ts";
import { patchAction } from "../../core/session/patch.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { RUN } from "../support/properties.ts";
import { REPO } from "../support/sandbox.ts";
import fc from "fast-check";

function textFrom(pieces) {
  return fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: "binary" })), {
    maxLength: 30,
    size: "max",
  }).map((parts) => parts.join(""));
}

/** Replaces one value somewhere inside, chosen by `steps`. */
function damaged(value, [step, ...rest], junk) {
  if (step === undefined || typeof value !== "object" || value === null) return junk;
  const keys = Object.keys(value);
  const key = keys[step % keys.length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: damaged(value[key], rest, junk) });
}

const JUNK = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, "constructor", "__proto__", [null], {}),
);

for (const provider of PROVIDERS) {
  Deno.test(`${provider.name}: no payload or transcript makes the decoder throw`, async () => {
    const folder = `${REPO}/tests/fixtures/payloads/${provider.name}`;
    const samples = [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".json")).map(({ name }) => name)
      .sort()
      .map((name) => JSON.parse(Deno.readTextFileSync(`${folder}/${name}`)));
    const { decode } = await provider.decoder();
    const { readTurn, usageIn } = (await provider.transcript?.())?.transcript ?? {};
    const steps = fc.array(fc.nat(), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(
        fc.constantFrom(...samples),
        steps,
        JUNK,
        fc.constantFrom(...HANDLERS),
        fc.boolean(),
        (sample, path, junk, handler, borrowed) => {
          const payload = JSON.parse(JSON.stringify(damaged(sample, path, junk)));
          const lines = [JSON.stringify(junk) ?? "", JSON.stringify(payload), "{"];
          const decoded = decode(payload, { home: "/h", env() {} }, {
            handler,
            borrowed,
            linesOf: () => lines,
          });
          assert(
            decoded.ignored || typeof decoded.fault === "string" ||
              (HANDLERS.includes(decoded.event.kind) && typeof decoded.event.session === "string"),
          );
          readTurn?.(lines);
          if (isObject(junk)) usageIn?.(junk);
        },
      ),
      { ...RUN, numRuns: 5 * RUN.numRuns },
    );
  });
}

Deno.test("a rule file gives a rule or a problem that names it, whatever it holds", () => {
  const pieces = [
    "---\n",
    "---\r\n",
    "on: ",
    "require:",
    "otherwise: ",
    "enabled: ",
    "words: ",
    "title: ",
    "\n",
    "\n- ",
    "push",
    "deny",
    "gate(test)",
    "command(",
    ")",
    " since HEAD",
    "[",
    "]",
    ",",
    '"',
    "#",
    "\t",
    "\uFEFF",
    "constructor",
  ];
  fc.assert(
    fc.property(textFrom(pieces), (text) => {
      for (
        const { rules, problems } of [loadRules([{ name: "/a.md", text }]), loadContract([{ name: "/a.md", text }])]
      ) {
        assert(problems.every((problem) => problem.includes("/a.md")));
        assert(problems.length > 0 || rules.some(({ name }) => name === "a") || text.includes("enabled"), text);
      }
    }),
    { ...RUN, numRuns: 5 * RUN.numRuns },
  );
});

Deno.test("any config text gives a whole config", () => {
  const pieces = [
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    '"grind"',
    '"floor"',
    '"custom"',
    '"enabled"',
    '"constructor"',
    '"__proto__"',
    "true",
    "null",
    "1e999",
    "//",
    "\n",
    '"grind":{',
    '"floor":{"custom":{',
  ];
  fc.assert(
    fc.property(
      textFrom(pieces),
      (text) => typeof resolveConfig([{ name: "a", text: `{${text}}` }]).config.grind.enabled === "boolean",
    ),
    { ...RUN, numRuns: 5 * RUN.numRuns },
  );
});

Deno.test("a patch shows every path that a header in it names", () => {
  const pieces = [
    "*** Begin Patch\n",
    "*** Add File: ",
    "*** Update File: ",
    "*** Delete File: ",
    "*** Move to: ",
    "@@",
    "+",
    "-",
    " ",
    "\n",
    "\r\n",
    "a/b",
  ];
  fc.assert(
    fc.property(
      textFrom(pieces),
      textFrom(pieces),
      fc.constantFrom("Add File", "Update File", "Delete File", "Move to"),
      (before, after, verb) =>
        patchAction(`${before}\n*** ${verb}: the/path\n${after}`).changes.some(({ path }) => path === "the/path"),
    ),
    RUN,
  );
});

for (const provider of PROVIDERS.filter((each) => each.hooksFile({ home: "/h", env() {} }).endsWith("settings.json"))) {
  Deno.test(`${provider.name}: taking our entries out gives back any settings file's own content`, async () => {
    const { wiring } = await provider.wiring();
    const commands = { for: (handler) => `tlc ${handler}`, isOurs: (command) => command.startsWith("tlc ") };
    const theirs = fc.array(fc.record({ hooks: fc.constant([{ type: "command", command: "./theirs" }]) }), {
      minLength: 1,
      maxLength: 2,
    });
    const hooks = fc.dictionary(fc.constantFrom(...provider.subscriptions.map(({ event }) => event), "Other"), theirs, {
      minKeys: 1,
      maxKeys: 3,
    });
    const settings = fc.record({ model: fc.string(), hooks, env: fc.jsonValue({ maxDepth: 2 }) }, {
      requiredKeys: ["model"],
    });
    const layout = fc.tuple(
      fc.constantFrom("", "  ", "\t", "    "),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\uFEFF", "// mine\n"),
      fc.constantFrom("", "\n"),
    );
    fc.assert(
      fc.property(settings, layout, (value, [indent, eol, start, end]) => {
        const text = (start + JSON.stringify(value, null, indent) + end).replaceAll("\n", eol);
        const wired = wiring.add(text, commands);
        assertEquals([wiring.add(wired, commands), wiring.remove(wired, commands)], [wired, text]);
      }),
      { ...RUN, numRuns: Math.ceil(RUN.numRuns / 3) },
    );
  });
}
