// Reads a project's tokens from each of its files that has some.
import { batches } from "../revisions.ts";
import { declarationsIn } from "./declarations.ts";
import { formatOf } from "./paths.ts";
import { readTailwindConfig } from "./tailwind-config.ts";
import { readTokensFile } from "./tokens-file.ts";
import type { Source } from "./tokens.ts";
import { type Declaration, KINDS } from "./values.ts";
import { isTheme, readVariables } from "./variables.ts";

export interface SourceFile extends Source {
  path: string;
  /** What it says to Tailwind 4. */
  theme?: Declaration[];
}

/** Markup and scripts hold tokens only as variables, and most have none. */
const DEFINITION = /(?:--|\$)[\w-]{1,200}["']?\s{0,20}:|@theme|font-size/;

/** `text` is undefined for a file that is too large or is not text. */
export function sourceOf(path: string, text: string | undefined): SourceFile {
  const format = formatOf(path);
  if (text === undefined) {
    const kinds = format === "tokens" || format === "tailwind" ? KINDS : [];
    return { path, tokens: [], gaps: [{ kinds, reason: "it is over 1 MB, or not UTF-8 text" }] };
  }
  if (format === "tokens") return { path, ...readTokensFile(text) };
  if (format === "tailwind") return { path, ...readTailwindConfig(text, path) };
  const declarations = format === "stylesheet" || DEFINITION.test(text) ? declarationsIn(path, text) : [];
  return { path, ...readVariables(declarations, path), theme: declarations.filter(isTheme) };
}

export async function readSources(
  paths: readonly string[],
  read: (paths: readonly string[]) => Promise<Map<string, string>> | Map<string, string>,
): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  for (const batch of batches(paths)) {
    const texts = await read(batch);
    sources.push(...batch.map((path) => sourceOf(path, texts.get(path))));
  }
  return sources;
}
