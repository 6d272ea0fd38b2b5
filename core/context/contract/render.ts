// The surfaces of the contract.
import type { Config } from "../../config/schema.ts";
import { quoteRepository } from "../../session/repository-text.ts";
import type { ContractRule } from "./rule.ts";
import { isRuleOn } from "./switches.ts";

const MAX_PROMPT_CHARS = 12_000;

export interface Wording {
  config: Config;
  isInstalled(program: string): boolean;
  /** The reply language was set in the project's config. */
  repositoryLanguage?: boolean;
}

const POSTURES = ["paired", "solo", "focus"];

/** `{name: text}` stays only in that posture, or where a program of that name is installed. */
function fill(paragraph: string, { config, isInstalled }: Wording): string {
  const holds = (name: string): boolean => POSTURES.includes(name) ? config.mode === name : isInstalled(name);
  // Code is left as it is: `{id: 1}` there is no condition.
  return paragraph.replace(
    /\{([a-z][\w-]{0,40}): ([^{}]{1,1000})\}( ?)|`[^`]{0,1000}`|\{language\}/g,
    (whole, name?: string, text?: string, space?: string) =>
      name
        ? holds(name) ? `${text}${space}` : ""
        : whole === "{language}"
        ? config.contract.replyLanguage ?? ""
        : whole,
  ).trim();
}

/** A part of the rule, quoted if a repository had a say in the rule's text. */
function voiced(text: string, rule: ContractRule, { repositoryLanguage }: Wording): string {
  const hasLanguage = repositoryLanguage && rule.paragraphs.some((paragraph) => paragraph.includes("{language}"));
  return rule.repository || hasLanguage ? quoteRepository(text) : text;
}

export function inFull(rule: ContractRule, wording: Wording): string {
  return `- ${voiced(`${rule.title}: ${fill(rule.paragraphs[0]!, wording)}`, rule, wording)}`;
}

export function inOneLine(rule: ContractRule, wording: Wording): string {
  const text = fill(rule.paragraphs[0]!, wording);
  const end = text.search(/[.!?](\s+[A-Z]|$)|\n/);
  const sentence = end < 0 ? text : text.slice(0, end + 1).trim();
  return `- ${voiced(`${rule.title}: ${sentence}`, rule, wording)}`;
}

function standing(rules: readonly ContractRule[], { config }: Wording): ContractRule[] {
  return rules.filter((rule) => rule.words.length === 0 && isRuleOn(rule, config));
}

export function core(rules: readonly ContractRule[], wording: Wording): string {
  const head = "tlc: the user's working contract for this session (`tlc contract show` has it in full).";
  return [head, ...standing(rules, wording).map((rule) => inFull(rule, wording))].join("\n");
}

export function brief(rules: readonly ContractRule[], wording: Wording): string {
  return [
    "tlc: the user's working contract binds you too.",
    ...standing(rules, wording).map((rule) => inOneLine(rule, wording)),
  ].join("\n");
}

export function reminder(rules: readonly ContractRule[], wording: Wording): string {
  const titles = standing(rules, wording).map((rule) => voiced(rule.title, rule, wording));
  return `tlc: the contract still holds (${titles.join("; ")}).`;
}

export function fullContract(rules: readonly ContractRule[], wording: Wording): string {
  const sections = rules.filter((rule) => isRuleOn(rule, wording.config)).flatMap((rule) => [
    `## ${voiced(rule.title, rule, wording)}`,
    ...rule.words.length > 0
      ? [`Applies when a prompt mentions: ${voiced(rule.words.join(", "), rule, wording)}.`]
      : [],
    ...rule.paragraphs.map((paragraph) => voiced(fill(paragraph, wording), rule, wording)),
  ]);
  return ["# The working contract", ...sections].join("\n\n");
}

function spaced(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(" ")} `;
}

/** Whole words in any case, outside fenced code. A `*` at the end stands for any ending. */
export function armedBy(prompt: string, rules: readonly ContractRule[], config: Config): ContractRule[] {
  const text = spaced(prompt.slice(0, MAX_PROMPT_CHARS).split("```").filter((_, index) => index % 2 === 0).join(" "));
  const holds = (word: string): boolean => {
    const phrase = spaced(word);
    // Some scripts put no spaces between words.
    if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word)) return text.includes(phrase.trim());
    return phrase.trim() !== "" && text.includes(word.endsWith("*") ? phrase.trimEnd() : phrase);
  };
  return rules.filter((rule) => isRuleOn(rule, config) && rule.words.some(holds));
}
