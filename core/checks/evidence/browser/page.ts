// Which page a browser tool had open, and whether it could be the project's own.
import { matchesGlob } from "../../../lib/glob.ts";
import { isLoopback } from "../../../lib/http.ts";

export const ERROR_PAGE = "chrome-error://chromewebdata/";

/** How Playwright, then Chrome DevTools, name the page. The reply may be JSON, with its quotes and newlines escaped. */
const NAMED =
  /(?:^|\n|\\n)- Page URL: ([^\s\\"]{1,2000})|RootWebArea [^\n]{0,300}?url=\\?"([^\s\\"]{1,2000})|(?:\n|\\n)\d{1,4}: (?:[^\n\\]{0,200}\()?([a-z-]{1,20}:[^\s\\)]{1,2000})\)? \[selected\]/g;
const NOT_LOADED = /(?:^|["\n]|\\n)(?:Error: [^\n]{0,60}net::ERR_|Unable to (?:navigate|reload) )/g;

const LOCAL_NAME = /^[^.:]+$|\.(localhost|local|test|internal|lan|ddev\.site|lndo\.site)$|(^|\.)(lvh|localtest)\.me$/;
const PRIVATE_ADDRESS = /^(0\.0|10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/;

/** The last page that a reply names. */
export function pageIn(output: string): string | undefined {
  const named = [...output.matchAll(NAMED)].at(-1);
  const failure = [...output.matchAll(NOT_LOADED)].at(-1);
  return failure && failure.index > (named?.index ?? -1) ? ERROR_PAGE : named?.slice(1).find(Boolean);
}

/** Why a look at this page shows nothing of the project, as a clause. */
export function whyNotTheApp(page: string, extraHosts: readonly string[]): string | undefined {
  // Tools take an address without its scheme.
  const url = URL.parse(/^[\w.-]+(:\d+)?(\/|$)/.test(page) ? `http://${page}` : page);
  if (url?.protocol === "file:") return undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return "no page of the app had loaded";
  const { hostname } = url;
  const isOurs = isLoopback(url) || LOCAL_NAME.test(hostname) || PRIVATE_ADDRESS.test(hostname) ||
    extraHosts.some((pattern) => matchesGlob(pattern, hostname));
  return isOurs ? undefined : "the page was a public site, and not the app as it runs here";
}
