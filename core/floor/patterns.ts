// The command and path patterns that operators write in config.
import { escapeGlob, matchesGlob, matchesPath } from "../lib/glob.ts";
import { basename, expandHome, isAbsolute, join, portable, resolve } from "../lib/paths.ts";
import { wordsOf } from "../lib/text.ts";

/**
 * The first word is the program. The other plain words must be its next arguments, in order, where options and their
 * values may come between. A word that starts with a dash may be anywhere. Any word may hold `*`.
 */
export function matchesCommand(pattern: string, [program = "", ...args]: readonly string[]): boolean {
  const [name = "", ...wanted] = wordsOf(pattern);
  if (!matchesGlob(basename(name), basename(program))) return false;
  const flags = wanted.filter((word) => word.startsWith("-"));
  if (!flags.every((flag) => args.some((arg) => matchesGlob(flag, arg) || arg.startsWith(`${flag}=`)))) return false;
  const isValue = (index: number): boolean => flags.includes(wanted[index - 1] ?? "");
  let at = 0;
  return wanted.every((word, index) => {
    if (word.startsWith("-")) return true;
    const flag = wanted[index - 1]!;
    if (
      isValue(index) &&
      args.some((arg, place) =>
        matchesGlob(`${flag}=${word}`, arg) || (args[place - 1] === flag && matchesGlob(word, arg))
      )
    ) {
      return true;
    }
    for (; at < args.length; at++) {
      if (matchesGlob(word, args[at]!)) return ++at > 0;
      if (!args[at]!.startsWith("-") && !args[at - 1]?.startsWith("-")) return false;
    }
    return false;
  });
}

/** Relative patterns start at the project root. One with a wildcard and no slash matches that name at any depth. */
export function matchesPathPattern(pattern: string, path: string, root: string, home: string): boolean {
  const expanded = portable(expandHome(pattern, escapeGlob(home)));
  if (isAbsolute(expanded)) return matchesPath(expanded, path);
  const anyDepth = expanded.includes("*") && !expanded.includes("/");
  return matchesPath(anyDepth ? join(escapeGlob(root), `**/${expanded}`) : resolve(escapeGlob(root), expanded), path);
}
