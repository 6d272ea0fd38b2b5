import { assertEquals } from "@std/assert";
import { changesIn } from "../../../core/session/patch.ts";

const HUNKS = "@@\n a\n\n-b\n+c\n@@\n-d\n+e\n";
const CHANGES = [
  { kind: "edit", path: "f", before: "a\n\nb\n", after: "a\n\nc\n" },
  { kind: "edit", path: "f", before: "d\n", after: "e\n" },
];

Deno.test("both formats give one change a hunk, with an empty line as context", () => {
  assertEquals(changesIn(`--- a/f\n+++ b/f\n${HUNKS}`, "unified"), CHANGES);
  assertEquals(changesIn(`*** Begin Patch\n*** Update File: f\n${HUNKS}*** End Patch\n`, "envelope"), CHANGES);
});

Deno.test("an indented header counts in an envelope", () => {
  assertEquals(changesIn("  *** Add File: f\n+a\n", "envelope"), [{ kind: "replace", path: "f", text: "a\n" }]);
});

Deno.test("lines that look like a unified header are content in an envelope", () => {
  assertEquals(changesIn("*** Update File: f\n--- a\n+++ b\n", "envelope"), [
    { kind: "edit", path: "f", before: "-- a\n", after: "++ b\n" },
  ]);
});
