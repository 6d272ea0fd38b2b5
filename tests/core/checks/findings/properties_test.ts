import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { fingerprint, plainOutput, ranNoTests } from "../../../../core/checks/findings/index.ts";
import { FIXTURES, output, read } from "./support.ts";

const RUN = { seed: 20261225, numRuns: 500 };
const TEXTS = FIXTURES.map(output);

/** Real output cut at any character, so that formats meet half-finished and out of order. */
const fragment = fc.tuple(fc.constantFrom(...TEXTS), fc.nat(), fc.nat(2000))
  .map(([text, start, length]) => text.slice(start % text.length).slice(0, length));
const line = fc.constantFrom(...new Set(TEXTS.flatMap((text) => text.split("\n")))).map((text) => `\n${text}\n`);
const junk = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\x1b", "\x1b[", "\r", "%", "x".repeat(3000)));
const anyOutput = fc.array(fc.oneof(fragment, line, junk), { maxLength: 12 }).map((parts) => parts.join(""));

Deno.test("any output gives bounded findings, and some unless it is blank", () => {
  fc.assert(
    fc.property(anyOutput, (text) => {
      const findings = read(text);
      assertEquals(findings.length > 0, plainOutput(text).trim() !== "");
      assert(findings.length <= 50);
      for (const { message, detail = "", line = 1 } of findings) {
        assert(message.length > 0 && message.length <= 240 && !message.includes("\n"), message);
        assert(detail.length <= 600, detail);
        assert(Number.isInteger(line) && line > 0);
      }
      assertEquals(fingerprint(findings.toReversed()), fingerprint(findings));
      assertEquals(typeof ranNoTests(text), "boolean");
    }),
    RUN,
  );
});

Deno.test("plain output holds no escape or carriage return, and is its own plain output", () => {
  fc.assert(
    fc.property(anyOutput, (text) => {
      const plain = plainOutput(text);
      assert(!plain.includes("\x1b") && !plain.includes("\r"));
      assertEquals(plainOutput(plain), plain);
    }),
    RUN,
  );
});
