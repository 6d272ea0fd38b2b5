import { quoteWord } from "../../core/lib/text.ts";

export type Shell = "sh" | "powershell";

/** A program's path as the first word of a command. */
export function invocation(path: string, shell: Shell): string {
  if (shell === "sh") return quoteWord(path);
  // PowerShell also takes typographic quotes for `'`.
  return /^[\w:./-]+$/.test(path) ? path : `& '${path.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/** For use between double quotes in a batch file. */
export function escapeBatch(text: string): string {
  return text.replaceAll("%", "%%");
}
