import { assertEquals } from "@std/assert";
import { fromFile, linesBackwards, linesFrom } from "../../../platform/os/lines.ts";
import fc from "fast-check";

function withText(text, use) {
  const path = Deno.makeTempFileSync();
  try {
    Deno.writeTextFileSync(path, text);
    return use(path);
  } finally {
    Deno.removeSync(path);
  }
}

function forwards(text, reading) {
  return withText(text, (path) => [...fromFile(path, (file) => linesFrom(file, 0, reading))]);
}

Deno.test("lines come whole, with their byte offsets, wherever a chunk ends", () => {
  const texts = fc.array(fc.constantFrom("a", "é", "日", "🙂", "\n")).map((chars) => chars.join(""));
  const property = fc.property(texts, fc.integer({ min: 1, max: 9 }), (text, chunkBytes) => {
    const bytes = new TextEncoder().encode(text);
    const lines = forwards(text, { toEnd: true, chunkBytes });
    const stored = lines.map(({ start, end }) => new TextDecoder().decode(bytes.subarray(start, end)));
    assertEquals(stored, text.match(/.*\n|.+/g) ?? []);
    assertEquals(lines.map((line) => line.unfinished ? line.text : `${line.text}\n`), stored);
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("a line that lacks its newline is held back unless it is asked for", () => {
  assertEquals(forwards("one\ntw").map(({ text }) => text), ["one"]);
});

Deno.test("a line over the limit loses its text, and the next is read", () => {
  const lines = forwards(`${"x".repeat(99)}\nnext\n`, { chunkBytes: 4, maxLineBytes: 16 });
  assertEquals(lines, [{ text: "", start: 0, end: 100 }, { text: "next", start: 100, end: 105 }]);
});

Deno.test("lines longer than a chunk come backwards whole", () => {
  const lines = ["first", "é".repeat(100_000), "x".repeat(65_535), "last"];
  assertEquals(withText(lines.join("\n"), (path) => [...linesBackwards(path)]), lines.toReversed());
});
