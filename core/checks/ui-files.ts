// Which files make up what a browser shows. Paths start at the project root.
import type { Config } from "../config/schema.ts";
import { matchesPath } from "../lib/glob.ts";
import { isByProduct } from "./changes.ts";
import { isAmongTests, isFixture } from "./test-files.ts";

const COMPONENT = /\.([jt]sx|vue|svelte|astro|razor|component\.ts)$|(^|\/)App\.js$/;
/** Older React projects keep JSX in `.js` files. */
const SCRIPT_COMPONENT = /(^|\/)components\/([^/]{1,100}\/){0,8}[^/]{1,100}\.js$/;
const TEMPLATE = /\.(html?|html\.\w+|blade\.php|cshtml|gohtml|templ|heex|haml|slim|pug|hbs|ejs|njk|liquid|twig)$/;
const STYLE = /\.(p?css|s[ac]ss|less|styl)$|\.(css|styles?|styled)\.[jt]s$|(^|\/)tailwind\.config\.\w+$/;

const STORY = /\.stor(y|ies)\.\w+$|(^|\/)(\.storybook|_{0,2}stories_{0,2})\//;
const TEST_HELPER = /(^|\/)(test[-_]?(utils|helpers|setup)|setupTests)[./]|\.(spec|test|ct)\./i;
const EMAIL = /(^|\/)(e?mail[-_]templates|react-email|\w{1,40}_mailer)\//;
const SITE = /(^|\/)(storybook-static|_site|\.(next|nuxt|svelte-kit))\//;
/** A component in a folder of such a name is more likely a route. */
const BUILT = /(^|\/)(dist|build|out)\/.{1,300}\.(html|css|js)$/;

export function isUiFile(path: string, { uiProof: { extraPaths, exceptPaths } }: Config): boolean {
  const isListed = (patterns: readonly string[]): boolean => patterns.some((pattern) => matchesPath(pattern, path));
  const isAny = (...patterns: RegExp[]): boolean => patterns.some((pattern) => pattern.test(path));
  if (isListed(exceptPaths) || isAmongTests(path) || isFixture(path) || isAny(STORY, TEST_HELPER)) return false;
  return isListed(extraPaths) ||
    (isAny(COMPONENT, SCRIPT_COMPONENT, TEMPLATE, STYLE) && !isAny(EMAIL, SITE, BUILT) && !isByProduct(path));
}
