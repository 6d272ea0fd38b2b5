import { clip, printable } from "../lib/text.ts";
import { redact } from "./redact.ts";

/** Text from an agent or a tool, made safe to show or store. Redaction comes first, so no cut hides a secret from it. */
export function excerpt(text: string, limit: number): string {
  return clip(printable(redact(text.slice(0, limit + 4096))), limit);
}
