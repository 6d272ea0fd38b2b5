// Whether the files that a claim cites hold its figures.
import { basename, isAbsolute, isWithin, relative, resolve } from "../../../lib/paths.ts";
import { listed } from "../../../lib/text.ts";
import type { Content } from "../../research-files.ts";
import { isAddress } from "./citations.ts";
import type { Claim } from "./claims.ts";
import { bearsOut, type Values, valuesIn } from "./evidence.ts";
import { holderOf, isIn, parentOf, under } from "./layout.ts";

export interface Doubt {
  line: number;
  /** The figure as written, if it is about one. */
  figure?: string;
  /** The same for a figure and its citations, wherever they stand in the file. */
  key: string;
  /** It may be in a file that could not be read. */
  isUnknown: boolean;
  message: string;
}

type Source = { values: Values } | Exclude<Content, { text: string }>;

/** The project at one moment. Each file is read once. */
export class Sources {
  private readonly sources = new Map<string, Source>();
  private readonly byName: Map<string, string[]>;

  constructor(
    private readonly root: string,
    private readonly top: string,
    files: readonly string[],
    private readonly read: (path: string) => Content,
  ) {
    this.byName = Map.groupBy(files, basename);
  }

  /** Where a citation may lead, in order: from the write-up, the folder or the root, or to the one file of that name. */
  places(document: string, cite: string): string[] {
    if (isAddress(cite) || cite.startsWith("~")) return [];
    if (isAbsolute(cite)) {
      const path = resolve(this.root, cite);
      return [isWithin(this.root, path) ? relative(this.root, path) : under(".", cite)];
    }
    const [here, namesakes] = [parentOf(document), this.namesakes(document, cite)];
    const starts = /^\.\.?\//.test(cite) ? [here] : [here, this.top, "."];
    return [...starts.map((start) => under(start, cite)), ...namesakes.length === 1 ? namesakes : []];
  }

  doubts(document: string, { line, figures, cites, flaw }: Claim): Doubt[] {
    if (flaw) return [{ line, key: flaw.text, isUnknown: false, message: flaw.message }];
    const sources = [...new Set(cites)].map((cite) => ({ cite, source: this.find(document, cite) }));
    if (sources.length === 0) return [];
    const unread = sources.flatMap(({ cite, source }) =>
      source && "unread" in source ? `${cite} ${source.unread}` : []
    );
    const named = sources.map(({ cite, source }) => source ? cite : `${cite} (no such file)`);
    return figures
      .filter((figure) =>
        !sources.some(({ source }) => source && "values" in source && bearsOut(source.values, figure))
      )
      .map(({ text }) => ({
        line,
        figure: text,
        key: [text, ...cites].join("\n"),
        isUnknown: unread.length > 0,
        message: unread.length > 0 ? `${text} was not checked: ${unread[0]}` : `${text} is not in ${listed(named, 3)}`,
      }));
  }

  /** Those below the write-up come first. Another experiment's results are never meant by their bare name. */
  private namesakes(document: string, cite: string): string[] {
    const all = this.byName.get(basename(cite))?.filter((path) => path.endsWith(`/${cite}`)) ?? [];
    const below = all.filter((path) => isIn(parentOf(document), path));
    return below.length > 0 || holderOf(".", cite) === "." ? below : all;
  }

  private find(document: string, cite: string): Source {
    const places = this.places(document, cite);
    const path = places.find((place) => this.open(place));
    if (path !== undefined) return path === document ? { unread: "is the write-up itself" } : this.open(path);
    if (places.length === 0 || (isAbsolute(cite) && !isWithin(this.root, cite))) {
      return { unread: "leads out of the project" };
    }
    return this.namesakes(document, cite).length > 1 ? { unread: "could be several files" } : undefined;
  }

  private open(path: string): Source {
    if (!this.sources.has(path)) {
      const content = this.read(path);
      this.sources.set(path, content && "text" in content ? { values: valuesIn(path, content.text) } : content);
    }
    return this.sources.get(path);
  }
}
