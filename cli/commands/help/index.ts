import { readFrontmatter } from "../../../core/lib/frontmatter.ts";
import { nearest } from "../../../core/lib/suggest.ts";
import { print } from "../../../platform/os/terminal.ts";
import { type Command, JSON_FLAG, UsageError } from "../../kit/command.ts";
import { columns, helpFor } from "../../kit/table.ts";
import { PAGES } from "./manual.ts";

/** harness-toolkit's names for pages. */
const TOPIC_ALIASES: Record<string, string> = { diagnose: "troubleshooting", measure: "records", prices: "cost" };

function pageFor(topic: string): string | undefined {
  const name = [topic, TOPIC_ALIASES[topic], `providers/${topic}`].find((each) => each && Object.hasOwn(PAGES, each));
  return name && readFrontmatter(PAGES[name]!).body.replace(/^<!--.*-->\n/gm, "");
}

export const command: Command = {
  summary: "List the commands, print a page of the manual, or find the page that answers a question.",
  usage: '[command | topic | "question"]',
  flags: JSON_FLAG,
  maxArgs: Infinity,
  async run(invocation) {
    const topic = invocation.args.join(" ");
    const all = await invocation.commands();
    if (topic === "") {
      return print(
        "tlc sits in your coding agents' hooks. It stops destructive calls, and sends an agent back until the checks pass.",
        "",
        "Usage: tlc <command> [flags]   (or: tlc harness <command>)",
        "",
        ...columns(Object.entries(all).map(([name, { summary }]) => [name, summary])),
        "",
        "Every command takes --help. `tlc help index` lists the pages of the manual.",
      );
    }
    const texts = [Object.hasOwn(all, topic) && helpFor(topic, all[topic]!), pageFor(topic)].filter(Boolean);
    if (texts.length > 0) return print(texts.join("\n\n"));
    if (/\s/.test(topic)) return (await import("./question.ts")).answerQuestion(topic, invocation);
    throw new UsageError(
      `no command or topic "${topic}". Did you mean "${nearest(topic, [...Object.keys(all), ...Object.keys(PAGES)])}"?`,
    );
  },
};
