// The claims in a write-up or in claims.jsonl: figures, with the files that are cited for them.
import { asText, asTexts, parseObject } from "../../../lib/json.ts";
import { splitLines } from "../../../lib/text.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { citationsIn, CITED, pathIn } from "./citations.ts";
import { type Figure, figuresIn } from "./figures.ts";
import { isMarkdown } from "./layout.ts";

export interface Claim {
  line: number;
  figures: Figure[];
  /** As written. In markdown, figures with none are only prose. */
  cites: string[];
  /** Why a record is no claim, and the record. */
  flaw?: { message: string; text: string };
}

/** A citation just after the full stop belongs to the sentence before it. */
const SENTENCE_END = new RegExp(
  `(?<=(?<!\\b(?:vs|al|e\\.g|i\\.e|cf|[Ff]ig|[Ee]q|[Ss]ec|approx|[Nn]o))[.!?]["”)]?${CITED}{0,9})(?=\\s+[^\\s\\p{Ll}${CITED}])`,
  "u",
);
const SOURCE_LINE = /^[\s(*_]*(?:sources?|evidence|data|from|see)\b/i;

function figuresOf(prose: string): Figure[] {
  return figuresIn(prose.replace(/<\/?[a-z][^<>]{0,200}>|\*|(?<!\w)_+|_+(?!\w)/g, "").replaceAll("\n", " "));
}

function citedIn(claims: readonly Claim[]): string[] {
  return [...new Set(claims.flatMap(({ cites }) => cites))];
}

function sentencesOf(block: Block, definitions: ReadonlyMap<string, string>): Claim[] {
  const { prose, cites } = citationsIn(block.text, definitions);
  let [line, cited] = [block.line, 0];
  const sentences = (block.kind === "row" ? [prose] : prose.split(SENTENCE_END)).map((text) => {
    const claim = {
      line: line + Number(/^[ \t]*\n/.test(text)),
      figures: figuresOf(text),
      cites: cites.slice(cited, cited += text.split(CITED).length - 1),
    };
    line += text.split("\n").length - 1;
    return claim;
  });
  // "See results.csv." speaks for the sentences around it.
  const shared = citedIn(sentences.filter(({ figures }) => figures.length === 0));
  return sentences.map((claim) => ({ ...claim, cites: claim.cites.length > 0 ? claim.cites : shared }));
}

/** A line that leads into a table or a list, a table's header and a "Source:" line below cite for all of it. */
function inMarkdown(text: string): Claim[] {
  const { blocks, definitions } = blocksOf(text);
  const groups: { first: Block; last: Block; claims: Claim[]; header: Claim[] }[] = [];
  for (const block of blocks) {
    const [group, claims] = [groups.at(-1), sentencesOf(block, definitions)];
    const continues = group?.last.kind === block.kind &&
      (block.kind === "item" ||
        (block.kind === "row" && block.line <= group.last.line + 2 - Number(group.last !== group.first)));
    if (!continues) groups.push({ first: block, last: block, claims, header: block.kind === "row" ? [...claims] : [] });
    else {
      group.last = block;
      for (const claim of claims) group.claims.push(claim);
    }
  }
  return groups.flatMap(({ first, claims, header }, index) => {
    const [above, below] = [groups[index - 1], groups[index + 1]];
    const isLedInto = first.kind !== "heading" && above?.first.kind === "paragraph" &&
      /:[*_]{0,2}$/.test(above.first.text);
    const isSourced = first.kind !== "heading" && below?.first.kind === "paragraph" &&
      SOURCE_LINE.test(below.first.text) &&
      below.claims.every(({ figures }) => figures.length === 0);
    const shared = citedIn([...header, ...isLedInto ? above.claims.slice(-1) : [], ...isSourced ? below.claims : []]);
    return claims.filter((claim) => claim.figures.length > 0 && !header.includes(claim))
      .map((claim) => claim.cites.length > 0 ? claim : { ...claim, cites: shared });
  });
}

function inRecords(text: string): Claim[] {
  return splitLines(text).flatMap((row, index): Claim[] => {
    if (row.trim() === "") return [];
    const line = index + 1;
    const flawed = (
      message: string,
    ): Claim[] => [{ line, figures: [], cites: [], flaw: { message, text: row.trim() } }];
    const record = parseObject(row);
    const statement = asText(record?.statement ?? record?.claim);
    if (!record || !statement) return flawed('it is not a JSON object with a "statement", on one line');
    const { prose, cites: inStatement } = citationsIn(statement);
    const inProof = asTexts([record.proof ?? record.evidence].flat()).flatMap((proof) => {
      const { cites } = citationsIn(proof);
      return /\s/.test(proof.trim()) && cites.length > 0 ? cites : pathIn(proof) || [];
    });
    const [figures, cites] = [figuresOf(prose), [...inProof, ...inStatement]];
    return figures.length > 0 && cites.length === 0 ? flawed('it has no "proof"') : [{ line, figures, cites }];
  });
}

export function claimsIn(path: string, text: string): Claim[] {
  return isMarkdown(path) ? inMarkdown(text) : inRecords(text);
}
