import { deliver } from "../../core/context/deliver.ts";
import { offersFor } from "../../core/context/gather.ts";
import type { AnyHook } from "../../core/session/session.ts";

export async function restoreContext(hook: AnyHook): Promise<string | undefined> {
  return deliver(hook, "session", await offersFor(hook, "compact"));
}
