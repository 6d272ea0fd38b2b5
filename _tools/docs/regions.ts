// The parts of the manual that are generated from the code. `deno task docs` writes them; a test holds them current.
import { descriptionOf, directionOf } from "../../core/config/fields.ts";
import { definitionOf, expectation } from "../../core/config/layers.ts";
import { configSchema } from "../../core/config/schema.ts";
import { loadContract } from "../../core/context/contract/rule.ts";
import { FLOOR_RULES } from "../../core/floor/rules/index.ts";
import { readFrontmatter } from "../../core/lib/frontmatter.ts";
import { STOP_RAILS } from "../../core/rails/stop-rails.ts";
import { TOOL_RAILS } from "../../core/rails/tool-rails.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { CLAIMS, standingOn } from "../../providers/shared/claims.ts";
import { REPO } from "../../tests/support/hermetic.ts";

function table(header, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

function code(text) {
  return `\`${text}\``;
}

function keyRows(schema, key) {
  const def = definitionOf(schema);
  const below = (shape, prefix) => Object.entries(shape).flatMap(([name, child]) => keyRows(child, prefix + name));
  if (def.type === "object") return below(def.shape, key && `${key}.`);
  const fallback = schema.safeParse(undefined).data;
  const row = [
    code(key),
    expectation(schema),
    fallback === undefined ? "" : code(JSON.stringify(fallback)),
    descriptionOf(schema),
    directionOf(schema)?.name ?? "",
  ];
  const entry = def.type === "record" ? definitionOf(def.valueType) : undefined;
  return entry?.type === "object" ? [row, ...below(entry.shape, `${key}.<name>.`)] : [row];
}

function railTable(rails) {
  const key = (name) => name.includes(" ") ? name : code(name);
  return table(["Rail", "Acts on", "Switch"], rails.map((rail) => [code(rail.id), rail.summary, key(rail.switch)]));
}

/** What `tlc help` calls a page. The guide's files are numbered, so that they list in reading order. */
export function topicOf(name) {
  return name.replace(/^docs\/(guide\/\d-|reference\/|internals\/(?!index))?/, "").replace(/(\/index)?\.md$/, "");
}

function pageTable(pattern) {
  return table(
    ["Topic", "Covers"],
    pages().filter(({ name }) => pattern.test(name)).map(({ name, text }) => [
      `[${topicOf(name)}](${name.slice(5)})`,
      readFrontmatter(text).fields.get("description").items[0].text,
    ]),
  );
}

const STANDINGS = { proven: "proven", "from documentation": "docs", unsupported: "–" };

const REGIONS = {
  hosts: () =>
    table(["", ...PROVIDERS.map(({ name, title }) => `[${title}](${name}.md)`)], [
      [
        "Version run",
        ...PROVIDERS.map(({ proven }) => proven ? `${proven.program ?? ""} ${proven.version}`.trim() : "none"),
      ],
      ...Object.keys(CLAIMS).map((claim) => [
        claim[0].toUpperCase() + claim.slice(1),
        ...PROVIDERS.map((provider) => STANDINGS[standingOn(provider, claim)]),
      ]),
    ]),
  guide: () => pageTable(/^docs\/guide\//),
  reference: () => pageTable(/^docs\/(reference\/|providers\/index|changelog)/),
  internals: () => pageTable(/^docs\/internals\//),
  contract: () =>
    table(
      ["Rule", "Title", "Given", "Enforcers"],
      loadContract([]).rules.map(({ name, title, words, optIn, enforcers }) => [
        code(name),
        title,
        optIn ? "opt-in" : words.length > 0 ? `on "${words.slice(0, 2).join('", "')}"…` : "always",
        enforcers.map(code).join(", "),
      ]),
    ),
  "tool-rails": () => railTable(TOOL_RAILS),
  "stop-rails": () => railTable(STOP_RAILS),
  floor: () =>
    table(
      ["Rule", "Verdict", "Switch", "Stops", "For example"],
      FLOOR_RULES.map(({ id, verdict, summary, examples }) => [
        code(id),
        verdict,
        configSchema.parse({}).floor.rules[id]?.enabled ? "yes" : "none",
        summary,
        code(examples.catches[0]),
      ]),
    ),
  config() {
    // The switchable rules all take the same keys.
    const rows = keyRows(configSchema, "").map((
      [key, ...rest],
    ) => [key.replace(/floor\.rules\.(?!secret-access)[\w-]+/, "floor.rules.<rule>"), ...rest]);
    return table(["Key", "Takes", "Default", "Meaning", "Loosens"], [
      ...new Map(rows.map((row) => [row[0], row])).values(),
    ]);
  },
};

function markdownIn(folder) {
  return [...Deno.readDirSync(`${REPO}/${folder}`)].flatMap(({ name, isDirectory }) =>
    isDirectory ? markdownIn(`${folder}/${name}`) : name.endsWith(".md") ? [`${folder}/${name}`] : []
  );
}

export function pages() {
  return ["README.md", ...markdownIn("docs").sort()].map((name) => ({
    name,
    text: Deno.readTextFileSync(`${REPO}/${name}`),
  }));
}

export function rendered(text) {
  return text.replace(
    /<!-- generated: (\S+) -->[^]*?<!-- end -->/g,
    (_, name) => `<!-- generated: ${name} -->\n<!-- deno-fmt-ignore -->\n${REGIONS[name]()}\n\n<!-- end -->`,
  );
}
