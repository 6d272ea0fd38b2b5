// What kind of file a change is to. Paths here start at the project root.
import { matchesPath } from "../lib/glob.ts";
import { basename } from "../lib/paths.ts";

const PROSE_EXTENSIONS = ["md", "markdown", "rst", "adoc", "asciidoc", "org", "mdc"];
const PROSE_NAME = /^(readme|licen[cs]e|copying|notice|authors|contributors|changelog|changes|history|todo)$/i;
/** A `.txt` that a build or a test reads. */
const TEXT_INPUT =
  /(^|\/)(requirements|constraints|cmakelists|conanfile|runtime|robots)|-requirements\.txt$|(^|\/)(tests?|spec|fixtures?|testdata)\//i;
const TEST_FILE =
  /[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]{1,200}\.py$|(Tests?|Spec|IT)\.(java|kt|scala|cs|php|swift|groovy)$/;

export function extensionOf(path: string): string {
  const name = basename(path);
  return name.lastIndexOf(".") > 0 ? name.slice(name.lastIndexOf(".") + 1).toLowerCase() : "";
}

export function isProse(path: string): boolean {
  const extension = extensionOf(path);
  if (extension === "txt") return !TEXT_INPUT.test(path);
  return PROSE_EXTENSIONS.includes(extension) || PROSE_NAME.test(basename(path));
}

export function isCode(path: string, codePaths: readonly string[]): boolean {
  return codePaths.length === 0 ? !isProse(path) : codePaths.some((pattern) => matchesPath(pattern, path));
}

/** By its name, so a helper or a fixture beside the tests is not one. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
