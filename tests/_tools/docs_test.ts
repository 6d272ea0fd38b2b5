import { assertEquals, assertLessOrEqual, assertMatch } from "@std/assert";
import { COMMANDS } from "../../cli.ts";
import { readFrontmatter } from "../../core/lib/frontmatter.ts";
import { REPO } from "../support/hermetic.ts";
import { generatedFiles } from "../../_tools/docs/generated.ts";
import { pages, rendered, topicOf } from "../../_tools/docs/regions.ts";

const RELEASED_TOPICS = `architecture code-rails concepts configuration constraints content-rails contract
  contributing cost environment export floor gates getting-started harness-toolkit index init
  install lessons library measurements providers/claude providers/codex providers/copilot
  providers/cursor providers/dsh providers/gemini providers providers/omp providers/opencode
  rails records replay rules second-opinions troubleshooting undo`;

Deno.test("the generated tables match the code; `deno task docs` rewrites them", () => {
  for (const { name, text } of pages()) assertEquals(text, rendered(text), name);
});

Deno.test("the generated source names every page", () => {
  for (const { name, text } of generatedFiles()) assertEquals(Deno.readTextFileSync(`${REPO}/${name}`), text, name);
});

Deno.test("no two pages are the same topic, and every topic of 0.1.0 is still one", () => {
  const topics = pages().map(({ name }) => topicOf(name));
  assertEquals(topics, [...new Set(topics)]);
  assertEquals(RELEASED_TOPICS.split(/\s+/).filter((topic) => !topics.includes(topic)), []);
});

Deno.test("the guide is at most 6,000 words", () => {
  const guide = pages().filter(({ name }) => name.startsWith("docs/guide/")).map(({ text }) => text).join("\n");
  assertLessOrEqual(guide.trim().split(/\s+/).length, 6000);
});

Deno.test("every page has its frontmatter", () => {
  for (const { name, text } of pages().filter(({ name }) => !["README.md", "docs/index.md"].includes(name))) {
    const { fields, problems } = readFrontmatter(text);
    assertEquals(
      [problems, ["type", "title", "description", "tags"].filter((key) => !fields.has(key))],
      [[], []],
      name,
    );
    assertMatch(fields.get("type").items[0].text, /^(Concept|Runbook|Provider|Capability|Aggregate)$/, name);
  }
});

Deno.test("every link between pages leads to a file, and to a heading in it", () => {
  const broken = pages().flatMap(({ name, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].filter(([, target, anchor]) => {
      try {
        const headings = Deno.readTextFileSync(new URL(target, `file://${REPO}/${name}`)).match(/^#+ .*/gm) ?? [];
        return anchor &&
          !headings.some((line) => line.toLowerCase().replace(/^#+ |[^\w -]/g, "").replaceAll(" ", "-") === anchor);
      } catch {
        return true;
      }
    }).map(([link]) => `${name}: ${link}`)
  );
  assertEquals(broken, []);
});

Deno.test("every command, flag and task that a page names exists", async () => {
  const { tasks } = JSON.parse(Deno.readTextFileSync(`${REPO}/deno.json`));
  const wrong = [];
  for (const { name, text } of pages()) {
    for (const [, task] of text.matchAll(/deno(?:@[\d.]+)? task ([\w:]+)/g)) {
      // The pages on init name other projects' tasks.
      if (!(task in tasks) && task !== "lint") wrong.push(`${name}: task ${task}`);
    }
    const inBlocks = [...text.matchAll(/^```(?:sh|console)\n[^]*?^```/gm)].flatMap(([block]) =>
      block.match(/^(\$ )?tlc [^#\n]*/gm) ?? []
    );
    for (const line of [...inBlocks, ...[...text.matchAll(/`(tlc [a-z][^`]*)`/g)].map(([, inline]) => inline)]) {
      const [, typed, ...rest] = line.replace(/^\$ /, "").replace(/'[^']*'|"[^"]*"/g, "").split(/[\s[\]|\\]+/);
      if (typed === "harness" || typed.startsWith("rule=")) continue;
      const { flags = {}, commandFollows } = (await COMMANDS[typed]?.load())?.command ?? { flags: null };
      const isKnown = (word) => !word.startsWith("--") || commandFollows || word === "--help" || word.slice(2) in flags;
      if (!flags || !rest.every(isKnown)) wrong.push(`${name}: ${line}`);
    }
  }
  assertEquals(wrong, []);
});
