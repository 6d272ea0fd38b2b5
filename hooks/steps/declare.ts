import { declare, emptyDeclarations, hasDeclaration } from "../../core/rails/turn/declarations.ts";
import { now } from "../../platform/os/system.ts";
import type { AnyHook } from "../../core/session/session.ts";

/** Notes the protocol lines in a turn's messages, oldest first. */
export function noteDeclarations(hook: AnyHook, messages: readonly string[]): void {
  if (!messages.some(hasDeclaration)) return;
  const turn = hook.turn.read().startedAt;
  hook.store("declarations", emptyDeclarations).update((declared) =>
    declare(declared, messages, turn, now().getTime())
  );
}
