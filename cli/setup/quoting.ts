import { quoteWord } from "../../core/lib/text.ts";
import type { HandlerName } from "../../core/session/event.ts";
import { failureCode } from "./repair.ts";

export type Shell = "sh" | "powershell";

/** A program's path as the first word of a command. */
export function invocation(path: string, shell: Shell): string {
  if (shell === "sh") return quoteWord(path);
  // PowerShell also takes typographic quotes for `'`.
  return /^[\w:./-]+$/.test(path) ? path : `& '${path.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/**
 * Ends a hook command in PowerShell, which would turn each failure into exit code 1, and so let the call run. The
 * variable is unset, and so not 0, when the launcher is missing.
 */
export function exitCheck(shell: Shell, handler: HandlerName): string {
  return shell === "powershell" ? `; if ($LASTEXITCODE -ne 0) { exit ${failureCode(handler)} }` : "";
}

export function withoutExitCheck(command: string): string {
  return command.replace(/; if \(\$LASTEXITCODE -ne 0\) \{ exit \d \}$/, "");
}
