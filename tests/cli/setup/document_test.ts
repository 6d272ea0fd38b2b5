import { assertEquals } from "@std/assert";
import { parse } from "@std/jsonc";
import fc from "fast-check";
import { PROVIDERS } from "../../../providers/registry.ts";

const commands = { for: (handler) => `ours ${handler}`, isOurs: (command) => command.startsWith("ours ") };
const GAPS = ["", " ", "\n", "\r\n\t", "\n\n  ", " /* c, ] */ ", " // c, }\n"];

function tokensOf(value) {
  return JSON.stringify(value).match(/"[^"]*"|\w+|./g);
}

function laidOut(value, gaps) {
  return tokensOf(value).map((token, index) => token + gaps[index % gaps.length]).join("");
}

const layouts = fc.array(fc.constantFrom(...GAPS), { minLength: 1, maxLength: 40 });

// A plugin file is wholly ours.
const sharesItsFile = ({ hooksFile }) => !/\.[jt]s$/.test(hooksFile({ home: "/home", env: () => undefined }));

for (const provider of PROVIDERS.filter(sharesItsFile)) {
  const { wiring } = await provider.wiring();
  const [first, second] = provider.subscriptions.map(({ event }) => event);
  const theirs = { version: 1, hooks: { [second]: [{ command: "a" }], Other: [{ command: "b" }] }, last: true };

  Deno.test(`${provider.title}: adding and removing our entries is exact in any layout`, () => {
    fc.assert(fc.property(layouts, (gaps) => {
      const text = laidOut(theirs, gaps);
      const wired = wiring.add(text, commands);
      assertEquals(wiring.entries(wired, commands).length, provider.subscriptions.length);
      assertEquals(wiring.add(wired, commands), wired);
      assertEquals(wiring.remove(wired, commands), text);
    }));
  });

  Deno.test(`${provider.title}: our entries come out of a file that was laid out again`, () => {
    const wired = JSON.parse(wiring.add(JSON.stringify(theirs), commands));
    wired.hooks[first].push({ command: "c" });
    const expected = { ...theirs, hooks: { ...theirs.hooks, [first]: [{ command: "c" }] } };
    fc.assert(fc.property(layouts, (gaps) => {
      const left = parse(wiring.remove(laidOut(wired, gaps), commands));
      // A list that holds a comment is kept.
      left.hooks = Object.fromEntries(Object.entries(left.hooks).filter(([, entries]) => entries.length > 0));
      assertEquals(left, expected);
    }));
  });
}
