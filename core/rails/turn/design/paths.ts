// What a file is to the design contract, by its path.
import { extensionOf, isTestFile } from "../../../checks/changes.ts";
import { matchesPath } from "../../../lib/glob.ts";
import { isAuthoredPath } from "../authored.ts";

export type Format = "stylesheet" | "markup" | "script" | "tailwind" | "tokens";

const STYLESHEET = /^(?:css|pcss|postcss|scss|less)$/;
const MARKUP = /^(?:html?|vue|svelte|astro|erb|ejs|hbs|njk|twig|liquid|jinja2?|heex|cshtml|razor)$/;
const SCRIPT = /^(?:[cm]?[jt]s|[jt]sx)$/;
const TAILWIND_CONFIG = /(?:^|\/)tailwind[.-](?:config|preset)[^/]{0,40}(?:\/(?:index|base|tailwind)\.\w+)?$/;
const TOKENS_FILE = /\.tokens$|(?:^|[/._-])tokens(?:[._-][^/]{0,40})?\.jsonc?$/i;
const TOKENS_FOLDER = /(?:^|\/)(?:design[_-]?)?tokens\/|(?:^|\/)properties\/(?:colou?r|size)/i;
const PACKAGE_FILE = /(?:^|\/)(?:package(?:-lock)?|tsconfig[^/]{0,40})\.json$/;
const TEST_PLACE = /(?:^|\/)(?:_{0,2}(?:tests?|mocks|fixtures?)_{0,2}|spec|e2e|cypress|testdata)\/|\.(?:stories|cy)\./;
const INSTALLED = /(?:^|\/)node_modules\/|\.min\.css$/;
/** Reading every script of a project for the few that hold global styles would slow each stop. */
const GLOBAL_STYLES = /(?:theme|tokens|global|variables)[^/]{0,40}$/i;

export function formatOf(path: string): Format | undefined {
  const extension = extensionOf(path);
  if (STYLESHEET.test(extension)) return "stylesheet";
  if (MARKUP.test(extension) || path.endsWith(".blade.php")) return "markup";
  if (SCRIPT.test(extension)) return TAILWIND_CONFIG.test(path) ? "tailwind" : "script";
  const isInFolder = extension === "json" && TOKENS_FOLDER.test(path) && !PACKAGE_FILE.test(path);
  return isInFolder || TOKENS_FILE.test(path) ? "tokens" : undefined;
}

function isLeftOut(path: string, ignore: readonly string[]): boolean {
  return !formatOf(path) || isTestFile(path) || TEST_PLACE.test(path) || INSTALLED.test(path) ||
    ignore.some((pattern) => matchesPath(pattern, path));
}

export function isChecked(path: string, ignore: readonly string[]): boolean {
  return !isLeftOut(path, ignore) && isAuthoredPath(path);
}

/** A generated file may: tokens are often built from a source that is kept elsewhere. */
export function mayHoldTokens(path: string, ignore: readonly string[]): boolean {
  return !isLeftOut(path, ignore) && (formatOf(path) !== "script" || GLOBAL_STYLES.test(path));
}
