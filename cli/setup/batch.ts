// Writing batch files. cmd reads one in the console's code page, so only ASCII is sure to arrive as it was written.
import { ancestors, dirname, isWithin, relative, resolve } from "../../core/lib/paths.ts";

const NOT_ASCII = /[^\p{ASCII}]/u;
const OWN_FOLDER = "%~dp0";
/** Git Bash and PowerShell may share the console, so this is the last resort. `chcp` would eat the hook's input. */
const READ_AS_UTF8 = '@"%SystemRoot%\\System32\\chcp.com" 65001 >nul <nul';

/** For use between double quotes in `file`. Letters that both paths start with, such as a user's name, are left to cmd. */
export function batchPath(path: string, file: string): string {
  const escaped = (text: string): string => text.replaceAll("%", "%%").replaceAll("/", "\\");
  const folders = NOT_ASCII.test(path) ? [...ancestors(dirname(file))] : [];
  const up = folders.findIndex((folder) => isWithin(folder, path));
  return up < 0 ? escaped(path) : OWN_FOLDER + "..\\".repeat(up) + escaped(relative(folders[up]!, path));
}

/** The reverse of `batchPath`. */
export function pathInBatch(text: string, file: string): string {
  return resolve(
    dirname(file),
    (text.startsWith(OWN_FOLDER) ? text.slice(OWN_FOLDER.length) : text).replaceAll("%%", "%"),
  );
}

export function batchFile(lines: readonly string[]): string {
  return [...lines.some((line) => NOT_ASCII.test(line)) ? [READ_AS_UTF8] : [], ...lines, ""].join("\r\n");
}
