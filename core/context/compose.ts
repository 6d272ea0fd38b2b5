// All text for the model is put together here, within a budget.

/** Blocks that may be left out, the first to go first. */
const DROP_ORDER = [
  "skill-hint",
  "code-graph",
  "reminder",
  "scratch-checks",
  "relevant-lessons",
  "retry-lessons",
  "lessons",
  "mcp-prime",
  "bootstrap",
  "resume",
  "handoff",
] as const;

/** Those that are not in the order above are never left out. */
export type BlockName = typeof DROP_ORDER[number] | "contract" | "armed-rules" | "constraints" | "task" | "rail";

export interface Block {
  name: BlockName;
  /** Empty for a block with nothing to say. */
  text: string;
}

/** A block that may go out. */
export interface Offer extends Block {
  /** Runs once the text has gone out. A source itself only reads, so that a preview changes nothing. */
  delivered?(): void;
  /**
   * Set for standing text that may go into the host's rules file in place of the hook's reply. With `auto`, it does
   * where the host cannot be trusted with context. Offer the block even when it is empty, so that its file is removed.
   */
  file?: "auto" | "always" | "never";
  /** The ids of the lessons in it. */
  lessons?: string[];
}

export interface Composed<Part extends Block> {
  text: string;
  kept: Part[];
  dropped: Part[];
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Blocks are kept whole or not at all. The text is over budget only if those that must stay are. */
export function compose<Part extends Block>(blocks: readonly Part[], budget: number): Composed<Part> {
  const given = blocks.filter(({ text }) => text !== "");
  const candidates = DROP_ORDER.flatMap((name) => given.filter((block) => block.name === name));
  const without = (dropped: Part[]): Composed<Part> => {
    const kept = given.filter((block) => !dropped.includes(block));
    const note = dropped.length > 0
      ? [`(tlc left out, for lack of room: ${dropped.map(({ name }) => name).join(", ")}.)`]
      : [];
    return { text: [...kept.map(({ text }) => text), ...note].join("\n\n"), kept, dropped };
  };
  const fits = (dropped: Part[]): boolean => byteLength(without(dropped).text) <= budget;
  let dropped: Part[] = [];
  for (const block of candidates) if (!fits(dropped)) dropped.push(block);
  // One huge block must not take the small ones before it along.
  for (const block of dropped.toReversed()) {
    const spared = dropped.filter((other) => other !== block);
    if (fits(spared)) dropped = spared;
  }
  return without(dropped);
}
