import { readFrontmatter } from "../../../core/lib/frontmatter.ts";
import { nearest } from "../../../core/lib/suggest.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { type Command, JSON_FLAG, UsageError } from "../../kit/command.ts";
import { helpFor } from "../../kit/table.ts";
import { PAGES } from "./manual.ts";
import { listCommands, overview } from "./overview.ts";

/** harness-toolkit's names for pages. */
const TOPIC_ALIASES: Record<string, string> = { diagnose: "doctor", measure: "records", prices: "cost" };

function pageFor(topic: string): string | undefined {
  const name = [topic, TOPIC_ALIASES[topic], `providers/${topic}`].find((each) => each && Object.hasOwn(PAGES, each));
  return name && readFrontmatter(PAGES[name]!).body.replace(/^<!--.*-->\n/gm, "");
}

export const command: Command = {
  summary: "List the commands, print a page of the manual, or answer a question.",
  usage: '[command | topic | "question"]',
  flags: { all: { help: "List every command." }, ...JSON_FLAG },
  maxArgs: Infinity,
  async run(invocation) {
    const topic = invocation.args.join(" ");
    const all = await invocation.commands();
    if (topic === "") {
      const commands = listCommands(all);
      return invocation.flags.json
        ? printJson({ commands })
        : print(...overview(commands, invocation.flags.all === true));
    }
    const texts = [Object.hasOwn(all, topic) && helpFor(topic, all[topic]!), pageFor(topic)].filter(Boolean);
    if (texts.length > 0) return print(texts.join("\n\n"));
    if (/\s/.test(topic)) return (await import("./question.ts")).answerQuestion(topic, invocation);
    throw new UsageError(
      `no command or topic "${topic}". Did you mean "${nearest(topic, [...Object.keys(all), ...Object.keys(PAGES)])}"?`,
    );
  },
};
