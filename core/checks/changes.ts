// What kind of file a change is to. Paths here start at the project root.
import { matchesPath } from "../lib/glob.ts";
import { basename } from "../lib/paths.ts";

const PROSE_EXTENSIONS = ["md", "markdown", "rst", "adoc", "asciidoc", "org", "mdc"];
const PROSE_NAME = /^(readme|licen[cs]e|copying|notice|authors|contributors|changelog|changes|history|todo|notes)$/i;
/** Text anywhere else may be read by the code or its tests. */
const PROSE_PLACE = /^[^/]+$|^\.[^/]+\/|(^|\/)(docs?|documentation|notes|adr|rfcs?|wiki)\//i;
const TEXT_INPUT = /(^|\/)(src|lib|tests?|spec|fixtures?|testdata)\//i;
const BY_PRODUCT =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.nyc_output|coverage|htmlcov|test-results|node_modules|target)\/|(^|\/)(\.coverage|\.eslintcache|(junit|coverage)\.xml)$|\.(pyc|log|tsbuildinfo)$/;
const BROWSER_OUTPUT =
  /(^|\/)((playwright|blob)-report|\.playwright-(cli|mcp)|cypress\/(screenshots|videos|downloads))\//;
const TEST_FILE =
  /[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]{1,200}\.py$|(Tests?|Spec|IT)\.(java|kt|scala|cs|php|swift|groovy)$/;

export function extensionOf(path: string): string {
  const name = basename(path);
  return name.lastIndexOf(".") > 0 ? name.slice(name.lastIndexOf(".") + 1).toLowerCase() : "";
}

export function isProse(path: string): boolean {
  const extension = extensionOf(path);
  const isText = extension === "txt" || PROSE_EXTENSIONS.includes(extension);
  if (PROSE_NAME.test(isText ? basename(path).slice(0, -extension.length - 1) : basename(path))) return true;
  // At the root, a `.txt` is as often a list of requirements or a build script.
  return isText && PROSE_PLACE.test(path) && !TEXT_INPUT.test(path) && (extension !== "txt" || path.includes("/"));
}

export function isCode(path: string, codePaths: readonly string[]): boolean {
  return codePaths.length === 0 ? !isProse(path) : codePaths.some((pattern) => matchesPath(pattern, path));
}

/** What running a check leaves behind in a project that does not ignore it. */
export function isByProduct(path: string): boolean {
  return BY_PRODUCT.test(path) || BROWSER_OUTPUT.test(path);
}

/** By its name, so a helper or a fixture beside the tests is not one. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
