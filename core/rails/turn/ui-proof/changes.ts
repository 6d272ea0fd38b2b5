// Which changes could alter what a browser shows.
import { extensionOf } from "../../../checks/changes.ts";
import { isUiFile } from "../../../checks/ui-files.ts";
import type { Config } from "../../../config/schema.ts";
import type { ChangedFiles } from "../../stop-rail.ts";
import { isAuthoredPath, isGenerated } from "../authored.ts";
import { until } from "../comments/forms.ts";
import { languageOf } from "../comments/languages.ts";
import { findComments, type Form } from "../comments/scan.ts";
import { batches } from "../revisions.ts";

const HAS_MARKUP = /\.(html?|vue|svelte|astro|erb|ejs|hbs|njk|twig|liquid|blade\.php|cshtml|razor|heex|gohtml)$/;
/** Indentation has a meaning in these. */
const INDENTED = /\.(sass|styl|pug|haml|slim)$/;
const SPACE_IS_SHOWN = /<(pre|textarea)\b/;
/** A comment that a compiler reads. */
const PRAGMA = /@jsx|<!--\[if|<!-- ?(#|ko )/;

/** One with no `from`, such as a style sheet's, is left where it is, because its place matters. */
const IMPORT = /^import [\w\s{},*$]{1,2000} from ["'][^"'\n]{1,300}["'];?/gm;

function comment(open: RegExp, closer: string): Form {
  return { open, end: until(closer), comment: true };
}

const MARKUP = [comment(/<!--/, "-->")];
const TEMPLATE_COMMENTS: [RegExp, Form[]][] = [
  [/\.(erb|ejs)$/, [comment(/<%#/, "%>")]],
  [/\.(html|njk|twig)$/, [comment(/\{#(?=\s)/, "#}")]],
  [/\.hbs$/, [comment(/\{\{!--/, "--}}"), comment(/\{\{!/, "}}")]],
  [/\.blade\.php$/, [comment(/\{\{--/, "--}}")]],
];

function without(text: string, forms: readonly Form[] | undefined): string {
  const spans = forms ? findComments(text, forms).filter(({ start, end }) => !PRAGMA.test(text.slice(start, end))) : [];
  return [...spans, { start: text.length }].map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start))
    .join("");
}

/** The same for every way in which a formatter may break the lines. */
function unwrapped(code: string, isJsx: boolean): string {
  // In JSX a comment leaves its braces behind, and a line break beside a tag is not a space.
  const lines = code.split("\n").map((line) => line.trim()).filter((line) => line && !(isJsx && /^\{ ?\}$/.test(line)));
  const text = isJsx ? lines.join("\n").replace(/(?<=[^=]>)\n|\n(?=<)/g, "") : lines.join("\n");
  return text.replaceAll("\n>", ">").replaceAll("\n", " ")
    .replace(/(?<=[([{]) |,? ?(?=[)\]}])/g, "");
}

/** A file without its comments, its layout and the order of its imports. */
function substanceOf(path: string, text: string): string {
  let code = without(text, languageOf(path)?.forms);
  if (HAS_MARKUP.test(path)) {
    code = without(without(code, MARKUP), TEMPLATE_COMMENTS.find(([names]) => names.test(path))?.[1]);
    code = code.split(/(?=<\/?style\b)/).map((part) =>
      part.startsWith("<style") ? without(part, languageOf("style.css")!.forms) : part
    ).join("");
  }
  if (INDENTED.test(path) || SPACE_IS_SHOWN.test(code)) {
    return code.split("\n").map((line) => line.trimEnd()).filter(Boolean).join("\n");
  }
  const imports = [...code.matchAll(IMPORT)].filter(([text]) => !text.startsWith("import type "))
    .map(([text]) => text.replace(/^import (?=\w)/, "default as ").match(/\w+ as \w+|[^\s{},;"']+/g)!.sort().join());
  return [...imports.sort(), unwrapped(code.replace(IMPORT, ""), /^(jsx?|tsx)$/.test(extensionOf(path)))].join("\n");
}

/** A file that cannot be read, such as an image, counts as changed. */
export async function changedUi({ changes, before, after }: ChangedFiles, config: Config): Promise<string[]> {
  const found: string[] = [];
  for (const batch of batches(changes.filter(({ path }) => isUiFile(path, config) && isAuthoredPath(path)))) {
    const except = (status: string): string[] => batch.filter((each) => each.status !== status).map(({ path }) => path);
    const [old, current] = [await before(except("added")), await after(except("deleted"))];
    for (const { path } of batch) {
      const [was, now] = [old.get(path), current.get(path)];
      if (isGenerated(now ?? was ?? "")) continue;
      if (was === undefined || now === undefined || substanceOf(path, was) !== substanceOf(path, now)) found.push(path);
    }
  }
  return found;
}
