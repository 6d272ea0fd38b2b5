import { writeStderr, writeStdout } from "./system.ts";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

/** Plain text in a pipe or under NO_COLOR. */
export function paint(style: keyof typeof STYLES, text: string): string {
  return Deno.noColor || !Deno.stdout.isTerminal() ? text : `\x1b[${STYLES[style]}m${text}\x1b[0m`;
}

export function print(...lines: string[]): void {
  try {
    writeStdout(`${lines.join("\n")}\n`);
  } catch (error) {
    // The reader has left, as `head` does.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printError(...lines: string[]): void {
  writeStderr(`${lines.join("\n")}\n`);
}

export function stdinIsTerminal(): boolean {
  return Deno.stdin.isTerminal();
}

export function hasTerminal(): boolean {
  return stdinIsTerminal() && Deno.stdout.isTerminal();
}

export function askYesNo(question: string): boolean {
  return confirm(question);
}

export function askLine(question: string): string {
  return prompt(question) ?? "";
}
