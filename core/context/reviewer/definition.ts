// The file from which a host loads the reviewer.
import { REVIEW_PROMPT, REVIEWER } from "../../checks/review/reviewer.ts";
import type { AgentFiles } from "../../session/ports.ts";
import { readManaged, withManaged } from "../managed-block.ts";
import instructions from "./instructions.md" with { type: "text" };

const DESCRIPTION = "Reviews finished work against its task, and only reads. Use it when tlc or the user asks for a " +
  `review. tlc briefs it, so its whole prompt must be: ${REVIEW_PROMPT}`;

/** The user may choose what it runs on. */
const CHOICE = /^(model|effort|model_reasoning_effort) *[:=]/;

/** `present` is the file as it stands, whose choice of model is kept. */
export function definitionFor({ format, readOnly }: AgentFiles, present = ""): string {
  const chosen = readManaged(present).before.split(/\r?\n/).filter((line) => CHOICE.test(line));
  const field = (name: string, value: string): string => `${name}${format === "toml" ? " =" : ":"} "${value}"`;
  const fields = [field("name", REVIEWER), field("description", DESCRIPTION), ...readOnly, ...chosen].join("\n");
  const [before, after] = format === "toml"
    ? [`${fields}\ndeveloper_instructions = '''\n`, "'''\n"]
    : [`---\n${fields}\n---\n\n`, ""];
  return withManaged({ before, after, drifted: false }, "", instructions)!;
}

/** `foreign` is a file with no block of ours. */
export function stateOf(files: AgentFiles, text: string | undefined): "absent" | "foreign" | "altered" | "current" {
  if (text === undefined) return "absent";
  if (readManaged(text).body === undefined) return "foreign";
  const plain = (file: string): string => {
    const { before } = readManaged(file);
    const fields = before.split(/\r?\n/).filter((line) => !CHOICE.test(line));
    return (fields.join("\n") + file.slice(before.length)).replaceAll("\r\n", "\n").trim();
  };
  return plain(text) === plain(definitionFor(files)) ? "current" : "altered";
}
