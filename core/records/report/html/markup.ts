// A template in which everything is text unless this template made it.
import { clip, printable } from "../../../lib/text.ts";

const MAX_TEXT_CHARS = 1200;

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return clip(printable(String(content)), MAX_TEXT_CHARS).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n\s*/g, " ") + render(values[index])).join(""));
}

/** Columns from `firstNumber` on are aligned as numbers. */
export function table(heading: readonly string[], rows: readonly Content[][], firstNumber = 1): Markup {
  const kind = (column: number): string => column < firstNumber ? "name" : "number";
  return markup`<div class="scroll" role="group" aria-label="${heading.join(", ")}" tabindex="0"><table>
    <thead><tr>${
    heading.map((cell, column) => markup`<th scope="col" class="${kind(column)}">${cell}</th>`)
  }</tr></thead>
    <tbody>${
    rows.map((row) => markup`<tr>${row.map((cell, column) => markup`<td class="${kind(column)}">${cell}</td>`)}</tr>`)
  }</tbody></table></div>`;
}

export function note(text: Content): Markup {
  return markup`<p class="note">${text}</p>`;
}
