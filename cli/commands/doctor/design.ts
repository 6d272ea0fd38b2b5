// What the design-contract rail finds to hold a turn to.
import { counted, decodeText, listed } from "../../../core/lib/text.ts";
import { Contract, KIND_NAMES } from "../../../core/rails/turn/design/contract.ts";
import { mayHoldTokens } from "../../../core/rails/turn/design/paths.ts";
import { readSources } from "../../../core/rails/turn/design/sources.ts";
import { type Kind, KINDS } from "../../../core/rails/turn/design/values.ts";
import { lstat, readBytes } from "../../../platform/os/files.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import type { Check } from "./check.ts";

/** The stop reads no larger file from a snapshot, nor one with a zero byte. */
const MAX_BYTES = 2 ** 20;
const NO_TOKENS =
  "designContract is on, and no design tokens were found, so it is skipped. Define them as CSS custom properties, " +
  "in a Tailwind theme or in a tokens file (`tlc help design-contract`).";

export const design: Check = async ({ project, resolved: { config: { designContract } } }) => {
  const files = designContract.enabled ? workTreeOf(project)?.files() : undefined;
  if (!files) return [];
  const at = (path: string): string => `${project.root}/${path}`;
  const paths = files.filter((path) => mayHoldTokens(path, designContract.ignore) && lstat(at(path))?.isFile);
  const read = (path: string): [string, string][] => {
    const bytes = lstat(at(path))!.size <= MAX_BYTES ? readBytes(at(path)) : undefined;
    return bytes && !bytes.includes(0) ? [[path, decodeText(bytes)]] : [];
  };
  const sources = await readSources(paths, (batch) => new Map(batch.flatMap(read)));

  const { tokens, kinds, problems, spacingUnit } = new Contract(sources);
  const count = (kind: Kind): number => tokens.filter((token) => token.kind === kind).length;
  const from = sources.filter(({ tokens, theme = [] }) => tokens.length + theme.length > 0).map(({ path }) => path);
  const parts: Record<Kind, string> = {
    color: counted(count("color"), "colour"),
    fontSize: counted(count("fontSize"), "font size"),
    spacing: spacingUnit ? `a spacing unit of ${spacingUnit}px` : counted(count("spacing"), "spacing step"),
  };
  const unchecked = KINDS.filter((kind) => !kinds.includes(kind)).map((kind) => KIND_NAMES[kind]);
  const isIdle = kinds.length === 0;
  return [{
    label: "design",
    text: isIdle
      ? "no tokens to check against"
      : `${listed(kinds.map((kind) => parts[kind]))}, from ${listed(from, 3)}`,
    notes: isIdle || unchecked.length === 0 ? [] : [`not checked, for want of tokens: ${listed(unchecked)}.`],
    warnings: [
      ...problems.map((problem) => `the rail ${problem}   See \`tlc help design-contract\`.`),
      isIdle && problems.length === 0 ? NO_TOKENS : undefined,
    ],
    always: true,
    data: { checked: kinds, colors: count("color"), fontSizes: count("fontSize"), spacingUnit, files: from },
  }];
};
