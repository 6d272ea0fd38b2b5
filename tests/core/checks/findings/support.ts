import { readFindings } from "../../../../core/checks/findings/index.ts";

const DIRECTORY = new URL("../../../fixtures/output/", import.meta.url);

export const PLACE = { root: "/project", cwd: "/project" };

export const FIXTURES = [...Deno.readDirSync(DIRECTORY)].filter(({ name }) => name.endsWith(".txt"))
  .map(({ name }) => name.slice(0, -".txt".length)).sort();

/** First runs that failed. */
export const FAILED_RUNS = FIXTURES.filter((name) => !/^(none|pass)-|\.again$/.test(name));

export const output = (name) => Deno.readTextFileSync(new URL(`${name}.txt`, DIRECTORY));

export const read = (text, place = PLACE) => readFindings(text, place);

/** `name | file:line | message` */
export const row = ({ name, file, line, message }) =>
  [name ?? "-", [file ?? "-", line].filter(Boolean).join(":"), message].join(" | ");
