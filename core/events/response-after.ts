import { noteDeclarations } from "../rails/turn/declarations.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";

export function responseAfter(session: SessionAt<"response-after">): Reply {
  noteDeclarations(session, [session.event.text]);
  return {};
}
