import { byteLength, compose, type Composed } from "./compose.ts";
import type { AnyHook } from "../session/session.ts";
import type { Offer } from "./source.ts";

/** In bytes. A prompt's is small, because it is paid at every turn. */
const BUDGETS = { session: 9500, prompt: 4000, subagent: 4000, call: 9500, stop: 9800 };

export type Occasion = keyof typeof BUDGETS;

export function fit(hook: AnyHook, occasion: Occasion, offers: readonly Offer[]): Composed<Offer> & { budget: number } {
  const budget = Math.min(BUDGETS[occasion], hook.provider.capabilities.contextLimit);
  return { ...compose(offers, budget), budget };
}

/** The text to send. What it holds counts as told from here on. */
export function deliver(hook: AnyHook, occasion: Occasion, offers: readonly Offer[]): string | undefined {
  const { text, kept, dropped } = fit(hook, occasion, offers);
  if (text === "") return undefined;
  const names = (blocks: readonly Offer[]): string | undefined => blocks.map(({ name }) => name).join(",") || undefined;
  hook.record("context.inject", {
    event: hook.event.kind,
    bytes: byteLength(text),
    blocks: names(kept),
    dropped: names(dropped),
  });
  if (text.length > hook.provider.capabilities.contextLimit) {
    hook.warn(
      `the contract's rules are longer than ${hook.provider.title} passes on whole. See \`tlc contract preview\`.`,
    );
  }
  for (const { name, delivered } of kept) hook.attempt(`note that the ${name} block was sent`, () => delivered?.());
  return text;
}
