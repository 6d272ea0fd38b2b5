import type { Reply } from "../../core/session/verdict.ts";

/** For a host that replaces a result only with the reason for blocking it. The model must not run the call again. */
export function reasonInPlaceOfResult({ replacement, context }: Reply): string | undefined {
  if (!replacement) return undefined;
  const { body, exitCode } = replacement;
  const ending = exitCode === undefined ? "" : ` and exited with code ${exitCode}`;
  const heading = `tlc: the call ran${ending}. This is its output, with secrets masked.`;
  return [heading, typeof body === "string" ? body : JSON.stringify(body), context ?? []].flat().join("\n\n");
}
