// Tailwind's arbitrary values, as the declarations that they stand for.
import type { Declaration } from "./values.ts";

const ARBITRARY =
  /(?<![^\s"'`:!{])(?:-?([a-z][a-z-]{0,20})-\[(?:color:|length:)?|\[([a-z][a-z-]{0,30}):)([^\]\s]{1,300})\](?!:)/g;

const UTILITIES: [utility: RegExp, properties: string[]][] = [
  [/^text$/, ["color", "font-size"]],
  [/^(?:[pm][xytrblse]?|gap(?:-[xy])?|space-[xy])$/, ["margin"]],
  [/shadow$/, ["box-shadow"]],
  [/^(?:bg|border(?:-[xytrblse])?|ring(?:-offset)?|outline|divide|from|via|to)$/, ["color"]],
  [/^(?:decoration|accent|caret|placeholder|fill|stroke)$/, ["color"]],
];

export function classDeclarations(text: string, start: number): Declaration[] {
  return [...text.matchAll(ARBITRARY)].flatMap(({ 0: whole, 1: utility, 2: named, 3: value, index }) => {
    const properties = named ? [named] : UTILITIES.find(([pattern]) => pattern.test(utility!))?.[1] ?? [];
    const at = start + index + whole.length - value!.length - 1;
    return properties.map((property) => ({ property, value: value!.replaceAll("_", " "), at }));
  });
}
