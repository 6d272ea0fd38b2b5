// The numbers that a sentence states, as people write them.

export interface Figure {
  /** As written. */
  text: string;
  /** What it may stand for: `12%` is 12 or 0.12. `step` is the worth of its last digit. */
  readings: { value: number; step: number }[];
  /** Written without a sign where the words give the direction, as in "fell by 3". */
  isMagnitude: boolean;
  bound?: "above" | "below";
}

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|ember|ober)?\\b\\.?";
const YEAR = "(?:19|20)\\d\\d(?![\\d%]|[.,]\\d)";
const PARTS = "sections?|sec\\.|chapters?|appendix|tables?|figures?|figs?\\.?|equations?|eq\\.|experiments?|exp\\.?|" +
  "hypothes[ie]s|protocols?|claims?|versions?|release";
const PRODUCTS =
  "python|node(?:\\.js)?|deno|java|cuda|(?:py)?torch|tensorflow|numpy|scipy|pandas|ubuntu|macos|windows|" +
  "gcc|clang|rust|gpt|llama|claude|sonnet|opus|haiku|gemini|gemma|qwen|mistral|rtx";
const COUNTED = "runs?|seeds?|steps?|epochs?|phases?|stages?|trials?|rounds?|folds?|parts?|stud(?:y|ies)|papers?|" +
  "conditions?|groups?|arms?|variants?|tasks?|layers?|lines?|rows?|pages?|items?|issues?|PR|no\\.";
const AND_MORE = "(?:(?:, | and | to | ?[-–&] ?)\\d{1,4}(?![\\d%]|[.,]\\d)){0,9}";

export const DATES: readonly RegExp[] = [
  /\b\d{4}[-/]\d\d?[-/]\d\d?(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?/g,
  /\b\d\d?\/\d\d?\/\d{2,4}\b|\b\d\d?-\d\d?-\d{4}\b/g,
  /(?<![\d:])\d\d?:[0-5]\d(?::\d\d(?:\.\d{1,9})?)?(?!\d)/g,
  // A version, an address, or a date with dots.
  /(?<![\d.])\d{1,9}(?:\.\d{1,9}){2,9}/g,
];

const NOT_FIGURES: readonly RegExp[] = [
  ...DATES,
  /\b(?:1[5-9]\d|20[0-3])\d[-–](?:19\d|20[0-3])\d\b(?! [a-z]{1,20}s\b)|\b(?:\d{1,4}[-–])?\d{1,4} (?:B?CE|BC|AD)\b/g,
  new RegExp(
    `\\b(?:\\d\\d? ${MONTH}(?:,? ${YEAR})?|${MONTH} (?:${YEAR}|\\d\\d?(?![\\d%]|\\.\\d)(?:,? ${YEAR})?))`,
    "g",
  ),
  new RegExp(
    `(?:\\b(?:[Ii]n|[Ss]ince|until|during|al\\.,?) |\\b[A-Z][a-z]{1,20}(?:, | \\())${YEAR}(?! [a-z]{2,20}s\\b)`,
    "g",
  ),
  new RegExp(`\\b${YEAR}-(?:0[1-9]|1[0-2])\\b|\\b[A-Z][a-z]{1,20} ${YEAR}(?=[);,]|\\.?$)`, "g"),
  new RegExp(
    `(?<!\\bper )\\b(?:${PARTS}|${PRODUCTS}) [1-9]\\d{0,3}(?:\\.\\d{1,2})?(?![\\d%]|[.,]\\d)${AND_MORE}`,
    "gi",
  ),
  new RegExp(`(?<!\\bper )\\b(?:${COUNTED}) \\d{1,9}(?![\\d%]|[.,]\\d)${AND_MORE}`, "gi"),
  // References, the numbers of a list within a sentence, and names such as 003-baseline.
  /[#§] ?[\d.]{1,12}|\[\^?\d{1,3}\]|(?<!\S)\(\d\)(?= \p{L})|(?<![\w.,+-]|\d[\s'’])0\d[\w-]{0,80}/gu,
  // The rest of a name such as Llama-3.1-8B.
  /(?<=\p{L}{2}-)\d[\d.]{0,9}(?:-[\w.]{1,20}){1,5}/gu,
  // Conventions of statistics, which no run measures.
  /\b(?:80|9[059])\s?% (?:CIs?|confidence|credible|bootstrap)\b|(?:\bp ?[<>≤≥]|(?:α|\balpha) ?=) ?0?\.0{0,6}[15]\b/gi,
];

const DIGITS =
  "\\d{1,3}(?:[,'’_ \\u00a0\\u2009\\u202f]\\d{3}(?!\\d)){1,6}(?:\\.\\d{1,20})?|\\d{1,20},\\d{1,20}(?![\\d,]\\d)|" +
  "\\d{1,20}(?:\\.\\d{1,20})?|\\.\\d{1,20}";
const EXPONENT = "[eE]([-+]?\\d{1,3})|\\s?[×x*]\\s?10\\^\\{?([-+]?\\d{1,3})\\}?";
/** Not within a name such as `h2`, `GPT-4` or `recall@10`. */
const FIGURE = new RegExp(
  `(?<![\\p{L}\\p{N}_@^.]|\\p{L}[-‑])(?:(?<![\\d%)])([-+])[$€£]?)?(${DIGITS})(?:${EXPONENT})?(?!\\d)(\\p{L}[\\p{L}\\d]{0,40})?`,
  "gu",
);
const UNIT =
  /^(?:[xX]|[nµμum]?s|secs?|min|h|hrs?|d|pp|pts?|[kKMGT]i?[Bb]|[kKMB]|bn|[kMG]?Hz|[kcm]?m|[km]?g|k?W|dB|px|fps|σ)$/;
const SCALES: Record<string, number> = {
  k: 1e3,
  K: 1e3,
  thousand: 1e3,
  M: 1e6,
  million: 1e6,
  B: 1e9,
  bn: 1e9,
  billion: 1e9,
};
/** The sign may stand after the other end of a range: `88–93%`, `91.2 ± 0.3%`. */
const PERCENT = /^(?:\s?(?:[-–—±]|to|and)\s?[-+]?[\d.,]{1,20})?\s?(?:\\?%|per ?cent|pp\b|pts?\b|points?\b)/;
const ROUGHLY = /(?:[~≈]|\b(?:about|around|roughly|nearly|almost|approx(?:\.|imately)?))\s?[$€£]?$/i;
const ABOVE = /(?:(?<![-=])>=?|≥|\b(?:over|above|more than|at least))\s?$/i;
const BELOW = /(?:<=?|≤|\b(?:under|below|less than|fewer than|at most|within))\s?$/i;
const DIRECTION =
  /\b(?:f[ae]ll|drop|decreas|declin|reduc|lower|less|fewer|lo(?:st|ses)|down|worse|smaller|faster|shr[aui]nk|cut|sav|below|behind|differ|gap|negative|minus)/i;

/** With ASCII digits and minus signs, and with no special space but those within a number. */
export function plainNumbers(text: string): string {
  return text.replace(/[０-９．％－]/g, (char) => char.normalize("NFKC")).replace(/(?<!\d)[\u00a0\u2009\u202f]/g, " ")
    .replace(/−|(?<![\p{L}\d%] ?)–(?=\.?\d)/gu, "-");
}

function withPlainPowers(text: string): string {
  return text.replace(/(?<=10)[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4}/g, (power) => `^${power.normalize("NFKC")}`);
}

function readingOf(digits: string, power: number, isRough: boolean): Figure["readings"][number] {
  const hasDecimalComma = /^(?:0,\d+|\d{4,},\d+|\d+,(?:\d\d?|\d{4,}))$/.test(digits);
  const plain = hasDecimalComma ? digits.replace(",", ".") : digits.replace(/[^\d.]/g, "");
  const places = plain.split(".")[1]?.length ?? (isRough ? -/0*$/.exec(plain.slice(1))![0].length : 0);
  return { value: Number(`${plain}e${power}`), step: 10 ** (power - places) };
}

export function figuresIn(sentence: string): Figure[] {
  const text = NOT_FIGURES.reduce(
    (rest, pattern) => rest.replace(pattern, " _ "),
    plainNumbers(withPlainPowers(sentence)),
  );
  const hasDirection = DIRECTION.test(text);
  return [...text.matchAll(FIGURE)].flatMap((match): Figure[] => {
    const [whole, sign, digits = "", exponent, power, unit = ""] = match;
    const before = text.slice(Math.max(match.index - 20, 0), match.index);
    const end = match.index + whole.length - unit.length;
    const after = text.slice(end, end + 40);
    if ((unit && !UNIT.test(unit)) || /^_\w/.test(after)) return [];
    const bound = ABOVE.test(before) ? "above" : BELOW.test(before) ? "below" : undefined;
    const reading = readingOf(digits, Number(exponent ?? power ?? 0), bound !== undefined || ROUGHLY.test(before));
    const scale = SCALES[unit || (/^ (thousand|[mb]illion)/.exec(after)?.[1] ?? "")];
    const factors = [1, ...PERCENT.test(after) ? [0.01] : [], ...scale ? [scale] : []];
    return [{
      text: whole + (after.startsWith("%") ? "%" : ""),
      readings: factors.map((by) => ({ value: reading.value * by * (sign === "-" ? -1 : 1), step: reading.step * by })),
      isMagnitude: !sign && hasDirection,
      bound,
    }];
  });
}
