const MAX_TEXT = 4000;

/** Grammar, and the words that any coding task uses. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `about add after again all also always am an and any are as at be because been before but by can change check code
   could did do does don done each edit every file first fix for from get go had has have help here how if in instead
   into is it its just keep let like look make may me more must my need never new next no not now of ok on once one only
   or other our out over please run same see should so some such task than thank that the their them then there these
   they thing this those to too try up update us use very want was way we were what when where which while who why will
   with without work would write yes you your`.split(/\s+/),
);

export function searchWords(text: string): string[] {
  const words = text.slice(0, MAX_TEXT).toLowerCase().match(/[\w\u00c0-\u1fff\u3040-\ud7ff]{2,}/g) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word));
}
