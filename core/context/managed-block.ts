// A part of a file that is ours, between markers. The opening marker holds a hash, which shows an edit inside.
import { shortHash } from "../lib/text.ts";

const OPENING = /<!-- tlc:begin (\w{1,40})\b[^\n<]{0,100}-->\r?\n/;
const CLOSING = "<!-- tlc:end -->";

export interface ManagedFile {
  before: string;
  /** Absent when the file has no block. */
  body?: string;
  after: string;
  drifted: boolean;
}

export function readManaged(text: string): ManagedFile {
  const opening = OPENING.exec(text);
  if (!opening) return { before: text, after: "", drifted: false };
  const start = opening.index + opening[0].length;
  const end = text.indexOf(CLOSING, start);
  const body = text.slice(start, end < 0 ? undefined : end).replaceAll("\r\n", "\n").trim();
  const after = end < 0 ? "" : text.slice(end + CLOSING.length).replace(/^\r?\n/, "");
  return { before: text.slice(0, opening.index), body, after, drifted: end < 0 || shortHash(body) !== opening[1] };
}

/** An empty body takes the block out. Undefined means that nothing but our header would be left. */
export function withManaged({ before, after }: ManagedFile, header: string, text: string): string | undefined {
  const body = text.replaceAll("<!-- tlc:", "<!- tlc:").replaceAll("\r\n", "\n").trim();
  if (body === "") return [header.trim(), ""].includes((before + after).trim()) ? undefined : before + after;
  const lead = before === "" ? header : before.endsWith("\n") ? before : `${before}\n`;
  return `${lead}<!-- tlc:begin ${
    shortHash(body)
  } (generated: edits inside are replaced) -->\n${body}\n${CLOSING}\n${after}`;
}
