// `deno task docs`: rewrites the generated tables in the manual, and the generated source.
import { REPO } from "../../tests/support/hermetic.ts";
import { generatedFiles } from "./generated.ts";
import { pages, rendered } from "./regions.ts";

for (const { name, text } of pages()) Deno.writeTextFileSync(`${REPO}/${name}`, rendered(text));
for (const { name, text } of generatedFiles()) Deno.writeTextFileSync(`${REPO}/${name}`, text);
