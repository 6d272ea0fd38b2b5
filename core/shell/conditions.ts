// Conditions that a script's own arguments settle. A script often holds many commands, of which a call picks one.
import type * as Bash from "unbash";
import { matchesGlob } from "../lib/glob.ts";
import type { Call } from "./call.ts";
import type { Expander } from "./expand.ts";
import { isKnown, UNKNOWN } from "./marks.ts";
import { type ShellResult, type ShellState, withVariable } from "./state.ts";

const COMPARISONS: Record<string, (difference: number) => boolean> = {
  "-eq": (difference) => difference === 0,
  "-ne": (difference) => difference !== 0,
  "-lt": (difference) => difference < 0,
  "-le": (difference) => difference <= 0,
  "-gt": (difference) => difference > 0,
  "-ge": (difference) => difference >= 0,
};

const not = (truth: boolean | undefined): boolean | undefined => truth === undefined ? undefined : !truth;

/** For the arguments of `test`. Undefined when it is not known. */
export function truthOf(args: readonly string[]): boolean | undefined {
  if (args[0] === "!" && args.length > 1) return not(truthOf(args.slice(1)));
  if (!args.every(isKnown)) return undefined;
  const [left = "", operator = "", right = ""] = args;
  if (args.length < 2) return left !== "";
  if (args.length === 2) return left === "-z" ? operator === "" : left === "-n" ? operator !== "" : undefined;
  if (args.length > 3) return undefined;
  if (/^(==?|!=)$/.test(operator)) return matchesGlob(right, left) === (operator !== "!=");
  return /^\d+ \d+$/.test(`${left} ${right}`) ? COMPARISONS[operator]?.(Number(left) - Number(right)) : undefined;
}

/** The same, for `[[ … ]]`. */
export function truthOfTest(node: Bash.TestExpression, expander: Expander): boolean | undefined {
  switch (node.type) {
    case "TestUnary":
      return truthOf([node.operator, expander.text(node.operand)]);
    case "TestBinary":
      return truthOf([expander.text(node.left), node.operator, expander.text(node.right)]);
    case "TestGroup":
      return truthOfTest(node.expression, expander);
    case "TestNot":
      return node.negations.reduce(not, truthOfTest(node.operand, expander));
    case "TestLogical": {
      const truths = node.operands.map((operand) => truthOfTest(operand, expander));
      const decisive = node.operator === "||";
      return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
    }
  }
}

export function settled(truth: boolean, state: ShellState): ShellResult {
  return { ok: truth ? [state] : [], failed: truth ? [] : [state], output: "" };
}

/** The one branch that is taken, or none. Undefined when it is not known. */
export function chosenBranch({ word, items }: Bash.Case, expander: Expander): Bash.CaseItem[] | undefined {
  const subject = expander.text(word);
  const patterns = items.map(({ pattern }) => pattern.map((each) => expander.text(each)));
  const fallsThrough = items.some(({ terminator }) => terminator && terminator !== ";;");
  if (fallsThrough || !isKnown(subject + patterns.join())) return undefined;
  return items.filter((_, at) => patterns[at]!.some((pattern) => matchesGlob(pattern, subject))).slice(0, 1);
}

/** Each round may give any of the letters that the script was given, and no other. */
export function getopts({ args: [, name = ""], state }: Call): ShellResult | void {
  const given = state.parameters?.slice(1);
  if (!given?.every(isKnown)) return;
  const letters = new Set(given.flatMap((arg) => [.../^-(\w+)/.exec(arg)?.[1] ?? ""]));
  const ok = [...letters].map((letter) => withVariable(withVariable(state, name, [letter]), "OPTARG", [UNKNOWN]));
  return { ok, failed: [state], output: "" };
}
