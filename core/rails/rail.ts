// What the rails of both lists have in common.
import type { ActiveTask } from "../checks/task/task.ts";
import type { Config } from "../config/schema.ts";
import type { Signal } from "../session/capabilities.ts";
import type { StateStore } from "../session/ports.ts";
import type { Session } from "../session/session.ts";
import type { World } from "../session/world.ts";
import type { OperatorRule } from "./operator-rule.ts";

/** What the operator has decided. */
export interface Settings {
  config: Config;
  rules: readonly OperatorRule[];
  task?: ActiveTask;
}

export interface RailContext extends Settings {
  /** The project root. */
  root: string;
  world: World;
  /** Milliseconds since the epoch. */
  now: number;
  /** The host's name, as a key in the config. */
  host: string;
  /** Names this session among those of every host. */
  session: string;
  /** When the user's current turn began. */
  turnStartedAt(): number;
  /** A document of this session's. */
  own<Document extends object>(name: string, empty: () => Document): StateStore<Document>;
  /** A document that the sessions in this checkout share. */
  shared<Document extends object>(name: string, empty: () => Document): StateStore<Document>;
  /** The commit that is checked out, if there is one. */
  head(): string | undefined;
  /** Tells the user, once a session. */
  warn(message: string): void;
}

export interface Rail {
  id: string;
  /** For the manual: what it stops, and the config key that switches it. */
  summary: string;
  switch: string;
  isOn(settings: Settings): boolean;
  /** A line for the start of a session, where the rail depends on the agent knowing something. */
  protocol?(settings: Settings): string | undefined;
  /** What a host must report for the rail to work there. */
  needs?: Signal;
}

export function railContext(session: Session, { config, rules, task }: Settings): RailContext {
  return {
    config,
    rules,
    task,
    root: session.root,
    world: session.world,
    now: session.now(),
    host: session.host.name,
    session: session.key,
    turnStartedAt: () => session.turn.read().startedAt,
    own: (name, empty) => session.own(name, empty),
    shared: (name, empty) => session.shared(name, empty),
    head: () => session.head(),
    warn: (message) => session.warn(message),
  };
}
