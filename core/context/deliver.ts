import type { Session } from "../session/session.ts";
import type { SessionState } from "../session/state.ts";
import { byteLength, compose, type Composed, type Offer } from "./compose.ts";

/** In bytes. A prompt's is small, because it is paid at every turn. */
const BUDGETS = { session: 9500, prompt: 4000, subagent: 4000, call: 9500, stop: 9800 };

export type Occasion = keyof typeof BUDGETS;

export function fit(
  session: Session,
  occasion: Occasion,
  offers: readonly Offer[],
): Composed<Offer> & { budget: number } {
  const budget = Math.min(BUDGETS[occasion], session.host.capabilities.contextLimit);
  return { ...compose(offers, budget), budget };
}

/** The text to send. What it holds counts as told from here on. */
export function deliver(session: Session, occasion: Occasion, offers: readonly Offer[]): string | undefined {
  const { text, kept, dropped } = fit(session, occasion, offers);
  if (text === "") return undefined;
  const names = (blocks: readonly Offer[]): string | undefined => blocks.map(({ name }) => name).join(",") || undefined;
  session.record("context.inject", {
    event: session.event.kind,
    bytes: byteLength(text),
    blocks: names(kept),
    dropped: names(dropped),
  });
  if (text.length > session.host.capabilities.contextLimit) {
    session.warn(
      `the contract's rules are longer than ${session.host.title} passes on whole. See \`tlc contract preview\`.`,
    );
  }
  for (const { name, delivered } of kept) session.attempt(`note that the ${name} block was sent`, () => delivered?.());
  return text;
}

/** True once after each compaction, on a host that has no event of its own for what follows one. */
export function takeCompaction(session: Session): boolean {
  const { restartsAfterCompaction, contextOn } = session.host.capabilities;
  if (restartsAfterCompaction || !contextOn.includes(session.event.kind)) return false;
  const take = (state: SessionState): boolean => {
    const { compacted } = state;
    state.compacted = false;
    return compacted;
  };
  return session.attempt(
    "read the session's state",
    () => session.state.read().compacted && session.state.update(take),
  ) ?? false;
}
