import { assertEquals } from "@std/assert";
import { columns } from "../../cli/kit/table.ts";

Deno.test("a table lines up by what the terminal shows", () => {
  const cells = ["abcde", "日本", "👩‍💻", "e\u0301", "\x1b[31mred\x1b[0m"];
  assertEquals(columns(cells.map((cell) => [cell, "|"]), ""), [
    "abcde  |",
    "日本   |",
    "👩‍💻     |",
    "e\u0301      |",
    "\x1b[31mred\x1b[0m    |",
  ]);
});
