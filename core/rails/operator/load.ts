// Which of the rule files are in force.
import type { Source } from "../../config/source.ts";
import { basename } from "../../lib/paths.ts";
import { printable } from "../../lib/text.ts";
import { quoteRepository } from "../../session/repository-text.ts";
import type { OperatorRule } from "../operator-rule.ts";
import { parseRule } from "./parse.ts";

export interface RuleFile {
  name: string;
  file: string;
  state: "loaded" | "disabled" | "overridden" | "malformed";
  /** The file that overrides it. */
  by?: string;
}

export interface LoadedRules {
  rules: OperatorRule[];
  files: RuleFile[];
  problems: string[];
}

/** The proofs that a rule asks for are the repository's words too, so it is labelled even with no body. */
function labelled(body: string): string {
  return `This is the repository's rule.${body && ` ${quoteRepository(body)}`}`;
}

/**
 * Each layer is a rule file, named by its path. The machine's come first, and a later file of the same name wins,
 * unless it is malformed: a typo must not switch off the rule beneath it.
 */
export function loadRules(layers: readonly Omit<Source, "kind">[]): LoadedRules {
  const rules = new Map<string, OperatorRule>();
  const files: RuleFile[] = [];
  const problems: string[] = [];
  for (const { name: file, text, repository } of layers) {
    const name = printable(basename(file).replace(/\.md$/i, ""));
    const { rule, problems: found } = parseRule(text);
    if (!rule && name.toLowerCase() === "readme") continue;
    const effect = rule ? "" : " Until then this file is ignored.";
    problems.push(...found.map(({ line, message }) => `${file}:${line}: ${message}.${effect}`));
    if (rule) {
      const beneath = files.filter((earlier) => earlier.name === name && earlier.state !== "malformed");
      for (const earlier of beneath) Object.assign(earlier, { state: "overridden", by: file });
    }
    files.push({ name, file, state: !rule ? "malformed" : rule === "disabled" ? rule : "loaded" });
    if (rule === "disabled") rules.delete(name);
    else if (rule) rules.set(name, { name, file, ...rule, ...repository && { repository, body: labelled(rule.body) } });
  }
  return { rules: [...rules.values()], files, problems };
}
