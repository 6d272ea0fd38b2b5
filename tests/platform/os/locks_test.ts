import { assertEquals, assertThrows } from "@std/assert";
import { lockInTime } from "../../../platform/os/locks.ts";

// This file's tests run as a hook that is long past its deadline.
globalThis[Symbol.for("tlc.deadline")] = 0;

Deno.test("a late hook waits for a lock that is held for a moment", () => {
  let tries = 0;
  lockInTime({ tryLockSync: () => ++tries === 5 });
  assertEquals(tries, 5);
});

Deno.test("a late hook gives up on a lock that stays held, and does not wait again for the next", () => {
  assertThrows(() => lockInTime({ tryLockSync: () => false }), Error, "holds its lock");
  let tries = 0;
  assertThrows(() => lockInTime({ tryLockSync: () => ++tries > 1 }), Error, "holds its lock");
});
