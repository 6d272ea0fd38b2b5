// The files that a piece of prose cites.
import { attempt } from "../../../lib/attempt.ts";
import { isProgram } from "./layout.ts";

const DATA = "jsonl?|ndjson|[ct]sv|txt|log|out|md|ya?ml|toml|xml|html|parquet|np[yz]|pkl|h5|xlsx?|sqlite|gz";
const PLACE = "(?:[#:][\\w.:=-]{1,80})?";
const IS_PATH = new RegExp(`^[^\\s*<>{}$]{1,300}\\.(?:${DATA})${PLACE}$`, "i");
const TARGET = "(<[^>\\n]{1,500}>|(?:[^()\\n]|\\([^()\\n]{0,100}\\)){1,500})";
const PIECES = new RegExp(
  [
    `(!?)\\[([^\\[\\]]{0,500})\\](?:\\(${TARGET}\\)|\\[([^\\[\\]]{0,200})\\])?`,
    "`([^`]{1,500})`",
    "(https?://[^\\s)>]{1,2000})",
    `(?<![\\p{L}\\d_./\\\\~*}-])([\\p{L}\\d_./\\\\~-]{1,300}\\.(?:${DATA})\\b(?:[#:]L?\\d{1,9}(?:-L?\\d{1,9})?)?)`,
  ].join("|"),
  "giu",
);

/** Stands in the prose for a citation, and holds nothing that reads as a number. */
export const CITED = "\ufffc";

export function isAddress(target: string): boolean {
  return /^[a-z][a-z+]{1,20}:\/\//i.test(target);
}

/** Without a title, an anchor or a line number. */
export function pathIn(target: string): string {
  const bare = target.trim().replace(/\s["'].*$/, "").replace(/^<|>$/g, "");
  if (isAddress(bare)) return bare;
  const path = bare.replace(/[#?].*|(?<=\.\w{1,9}):.*/, "").replace(/\\(?=[_*])/g, "").replaceAll("\\", "/");
  return attempt(() => decodeURIComponent(path)) ?? path;
}

/** `prose` has one `CITED` for each of `cites`, in order. A picture or a program is no evidence. */
export function citationsIn(
  text: string,
  definitions: ReadonlyMap<string, string> = new Map(),
): { prose: string; cites: string[] } {
  const cites: string[] = [];
  const cite = (target: string): string => {
    const path = pathIn(target);
    if (path === "" || path.startsWith("mailto:") || isProgram(path)) return "";
    cites.push(path);
    return CITED;
  };
  const linked = (whole: string, label: string, target?: string, reference?: string): string => {
    const defined = definitions.get((reference || label).toLowerCase());
    if (label.startsWith("^")) return citationsIn(defined ?? "").cites.map(cite).join("");
    const found = target ?? defined;
    if (found === undefined) return IS_PATH.test(label) ? cite(label) : whole;
    // A link's text may be the figure itself, or only the file's name or a reference's number.
    const isName = /[/\\]\D|\.[a-z]{2}/i.test(label) || (target === undefined && /^\d+$/.test(label));
    return `${isName ? "" : label} ${cite(found)}`;
  };
  const prose = text.replaceAll(CITED, "").replace(
    PIECES,
    (whole, picture, label, target, reference, code, address, path) => {
      if (label !== undefined) return picture ? "" : linked(whole, label, target, reference);
      if (code === undefined) return cite(address ?? path);
      return IS_PATH.test(code)
        ? cite(code)
        : /^(?:\w{1,40} ?[=:] ?)?[-+−]?[\d.,e-]{1,30} ?\S{0,3}$/.test(code)
        ? code
        : "";
    },
  );
  return { prose, cites };
}
