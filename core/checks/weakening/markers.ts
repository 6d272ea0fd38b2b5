// The markers that switch a test off, or every other test, with no condition.
import { isAmongTests, isFixture } from "../test-files.ts";
import { inertIn } from "./inert.ts";

interface Language {
  files: RegExp;
  /** Markers on a test's declaration. Every string reads `""` by now. */
  declared?: RegExp;
  /** Calls that skip the test which is running. */
  called?: RegExp;
}

const SCRIPT_MARKERS = [
  /(?:it|test|describe|context|suite|specify)(?:\.(?:describe|concurrent|serial|parallel))?\.only(?=[(.])/,
  /(?:it|describe|context|suite|specify|test\.describe)(?:\.concurrent)?\.(?:skip|ignore|fixme|failing|fails)(?=[(.])/,
  // With anything but a title or nothing, Playwright's `test.skip` takes a condition.
  /test(?:\.concurrent)?\.(?:skip|ignore|fixme|fail|failing|fails)(?=\.each|\(\s{0,80}(?:""|\)|\{|true\b))/,
  // A title may be computed, and then it is the body after it that tells.
  /(?:test(?:\.concurrent)?\.(?:skip|ignore|fixme|fail|failing|fails)|[xf](?:it|test|describe|context))(?=\(\s{0,80}[^\n]{1,200},\s{0,80}(?:async\b|function\b|\([^()]{0,80}\) ?=>))/,
  /(?:it|test|describe)\.skipIf\(true\)/,
  /[xf](?:it|test|describe|context)(?=\.each|\(\s{0,80}"")/,
  /(?:it|test|describe|suite|step)\(\s{0,80}(?:"",\s{0,80})?\{[^{}]{0,200}?\b(?:skip|only|ignore): ?(?:true|"")(?=\s{0,80}[,}])/,
];

function languages(): Language[] {
  const statement = String.raw`(?<=(?:^|[;{]|=>)[ \t]{0,80}(?:await )?(?:(?:Deno|t)\.)?)`;
  return [
    {
      files: /\.[cm]?[jt]sx?$/,
      declared: new RegExp(`\\b${statement}(?:${SCRIPT_MARKERS.map(({ source }) => source).join("|")})`, "gm"),
      called: /\b(?<=(?:^|[;{])[ \t]{0,80})(?:this|t|ctx)\.skip(?=\((?:""|\)))/gm,
    },
    {
      files: /(?<!conftest)\.py$/,
      declared:
        /(?:@|\bpytestmark ?= ?\[?|\bmarks ?= ?\[?)(?:pytest\.|unittest\.)?(?:mark\.)?(?:skip\b|expectedFailure\b|skip[iI]f\(True\b|xfail\b(?!\(\s{0,80}(?!\s|\)|(?:reason|strict|raises|run) ?=)))/g,
      called: /\b(?:pytest\.(?:skip|xfail)|self\.skipTest|raise (?:unittest\.)?SkipTest)\b/g,
    },
    { files: /_test\.go$/, called: /\b(?:[tb]|T\(\))\.Skip(?:f|Now)?(?=\()/g },
    {
      files: /\.rs$/,
      declared: /#\[ignore(?: ?= ?"")?\]/g,
    },
    {
      files: /\.(java|kt|scala|groovy)$/,
      declared: /@(?:Disabled|Ignore)\b|@Test\(enabled ?= ?false/g,
    },
    { files: /\.cs$/, declared: /\[Ignore(?=[(\]])|\[(?:Fact|Theory)\(Skip ?= ?""(?=\))/g },
    { files: /\.php$/, called: /\bmarkTest(?:Skipped|Incomplete)\b/g },
    {
      files: /\.rb$/,
      declared:
        /\b(?<=^[ \t]{0,80})(?:[xf](?:it|describe|context|specify|scenario)(?=[ (]["A-Z])|(?:it|describe|context) "", (?::(?:skip|focus|pending)\b|(?:skip|focus|pending): (?:true|"")))/gm,
      called: /\b(?<=^[ \t]{0,80})(?:skip|pending)(?=(?:[ (]""\)?)?[ \t]{0,80}$)/gm,
    },
  ];
}

const CONDITION = /^(?:\} ?)?(?:if|else|elif|elsif|unless|except|catch|rescue|case|default|switch|when|match)\b/;
/** A skip after these is what is left when a search or a guard did not return. */
const FALLS_THROUGH = /^(?:return\b|\}$|end$)/;

interface Line {
  start: number;
  conditional: boolean;
  fallsThrough: boolean;
}

/** Blocks are told by their indentation, which works in any language and on part of a file. */
function linesOf(code: string): Line[] {
  const open: { indent: number; conditional: boolean }[] = [];
  let [next, previous] = [0, ""];
  return code.split("\n").map((line) => {
    const [start, text, indent] = [next, line.trim(), line.search(/\S/)];
    next += line.length + 1;
    // The last line of a long condition, and a brace on its own line, belong to the line that began it.
    if (text !== "" && !/^(\) ?[:{]|\{)$/.test(text)) {
      while (open.length > 0 && open.at(-1)!.indent >= indent) open.pop();
      open.push({ indent, conditional: open.at(-1)?.conditional || CONDITION.test(text) });
    }
    const fallsThrough = FALLS_THROUGH.test(previous);
    previous = text || previous;
    return { start, conditional: open.at(-1)?.conditional ?? false, fallsThrough };
  });
}

function markersIn(text: string, inert: RegExp, { declared, called }: Language): string[] {
  const code = text.replace(inert, (found) => /^[/#]/.test(found) ? "" : '""');
  const lines = linesOf(code);
  return [declared, called].flatMap((pattern) => {
    let at = 0;
    return [...pattern ? code.matchAll(pattern) : []].flatMap(({ 0: marker, index }) => {
      while ((lines[at + 1]?.start ?? Infinity) <= index) at++;
      const { conditional, fallsThrough } = lines[at]!;
      if (conditional || (fallsThrough && pattern === called)) return [];
      return /\b\w{4,6}: ?(true|"")$/.exec(marker)?.[0] ?? marker;
    });
  });
}

/** Undefined for a file that holds no tests. Rust keeps them beside the code. */
export function markerFinder(path: string): ((text: string) => string[]) | undefined {
  if (isFixture(path) || !(isAmongTests(path) || path.endsWith(".rs"))) return undefined;
  const language = languages().find(({ files }) => files.test(path));
  return language && ((text) => markersIn(text, inertIn(path), language));
}
