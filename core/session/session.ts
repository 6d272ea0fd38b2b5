import { messageOf, printable, shortHash } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { redact } from "../secrets/redact.ts";
import type { HandlerName, HookEvent } from "./event.ts";
import type { AgentHost, SessionPorts, StateStore } from "./ports.ts";
import type { Attributes, Draft, RecordKind, Row } from "./record.ts";
import { sessionKey } from "./session-key.ts";
import { emptySession, remember, type SessionState } from "./state.ts";
import { newTurn, type Turn } from "./turn.ts";
import type { World } from "./world.ts";
import { emptyWriteLog, type WriteLog } from "./writes.ts";

const SHORTEST_SECRET = 6;

const MAX_NOTICES = 5;
const MAX_TOLD = 200;

/** A session at one event: where it is, what it remembers, and what is to be recorded and told. */
export class Session<Event extends HookEvent = HookEvent> {
  readonly world: World;
  /** The project's root. */
  readonly root: string;
  /** Names this session among those of every host. */
  readonly key: string;

  constructor(
    readonly event: Event,
    readonly host: AgentHost,
    readonly cwd: string,
    private readonly ports: SessionPorts,
    private readonly rows: Draft[] = [],
    private readonly warnings = new Set<string>(),
  ) {
    this.world = ports.world;
    this.root = ports.world.places.projects[0]!;
    this.key = sessionKey(host.name, event.session);
  }

  /** This session in another worktree. What it records and tells there goes out with the rest. */
  at(root: string): Session<Event> {
    if (root === this.root) return this;
    return new Session(this.event, this.host, root, this.ports.at(root), this.rows, this.warnings);
  }

  now(): number {
    return this.ports.now();
  }

  head(): string | undefined {
    return this.ports.head();
  }

  get state(): StateStore<SessionState> {
    return this.own("", emptySession);
  }

  get turn(): StateStore<Turn> {
    return this.own("turn", newTurn);
  }

  get writes(): StateStore<WriteLog> {
    return this.shared("writes", emptyWriteLog);
  }

  /** When any agent here last made a call that could write. That can change what no snapshot shows, such as a dependency. */
  get lastWrite(): ReturnType<SessionPorts["stamp"]> {
    return this.ports.stamp("last-write");
  }

  /** Names this session's last command that leaves nothing to note. */
  get quietCall(): ReturnType<SessionPorts["stamp"]> {
    return this.ports.stamp(`sessions/${this.key}.quiet-call`);
  }

  /** A document of this session's. Each feature keeps its own, so that a hook reads only what it needs. */
  own<Document extends object>(name: string, empty: () => Document): StateStore<Document> {
    return this.shared(`sessions/${this.key}${name && `.${name}`}`, empty);
  }

  /** A document that the sessions in this checkout share. */
  shared<Document extends object>(name: string, empty: () => Document): StateStore<Document> {
    return this.ports.store(name, empty);
  }

  /** A document that the sessions in all of the repository's worktrees share. */
  repositoryWide<Document extends object>(name: string, empty: () => Document): StateStore<Document> {
    return this.ports.repositoryStore(name, empty);
  }

  /** A copy with no secret in any of its texts. Whatever tlc stores of a person's or an agent's words passes here. */
  storable<Value>(value: Value): Value {
    const clean = (_: string, item: unknown): unknown =>
      typeof item === "string" && item.length >= SHORTEST_SECRET ? redact(this.ports.hideKnown?.(item) ?? item) : item;
    return JSON.parse(JSON.stringify(value, clean));
  }

  /** For a document that holds such words. */
  ofText<Document extends object>(store: StateStore<Document>): StateStore<Document> {
    return {
      read: () => store.read(),
      update: (change) =>
        store.update((document) => {
          const value = change(document);
          Object.assign(document, this.storable(document));
          return value;
        }),
    };
  }

  record(kind: RecordKind, attrs: Attributes = {}, spent: Pick<Row, "model" | "gen_ai"> = {}): void {
    const ts = new Date(this.now()).toISOString();
    this.rows.push({ ts, provider: this.host.name, session_id: this.event.session, kind, attrs, ...spent });
  }

  flushRecords(): void {
    if (this.rows.length === 0) return;
    try {
      this.ports.append(this.rows.splice(0).map((row) => ({ ...row, attrs: this.storable(row.attrs) })));
    } catch (error) {
      this.warn(`could not write its record (${messageOf(error)}). Calls are still judged; make that path writable.`);
    }
  }

  /** Tells the user, once a session. */
  warn(message: string): void {
    this.warnings.add(printable(message));
  }

  /** Whether a notice on this event reaches the user. */
  get isHeard(): boolean {
    const event: HookEvent = this.event;
    return this.host.capabilities.noticeOn.includes(event.kind) &&
      !(event.kind === "session-start" && event.unattended);
  }

  /** For what will not come up again: if this event cannot tell the user, the next prompt does. */
  warnSurely(message: string): void {
    if (this.isHeard) return this.warn(message);
    this.postpone(printable(message));
  }

  /** Keeps a notice for the next prompt. */
  postpone(notice: string): void {
    this.state.update((state) => state.postponed = remember(state.postponed, [notice], MAX_NOTICES));
  }

  /** Something of ours went wrong. The agent goes on; the user is told. */
  fault(message: string): void {
    this.record("adapter.error", { message });
    this.warn(`${excerpt(message, 400)}.`);
  }

  /** Runs a step that the agent's work must not depend on. */
  attempt<Value>(what: string, step: () => Value): Value | undefined {
    try {
      return step();
    } catch (error) {
      return void this.fault(`could not ${what}: ${messageOf(error)}`);
    }
  }

  async attemptAsync<Value>(what: string, step: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await step();
    } catch (error) {
      return void this.fault(`could not ${what}: ${messageOf(error)}`);
    }
  }

  /** The warnings that the user has not had yet. They count as told only if they can be `delivered` now. */
  takeWarnings(delivered: boolean): string[] {
    if (this.warnings.size === 0) return [];
    let fresh = [...this.warnings];
    try {
      const { told } = this.state.read();
      fresh = fresh.filter((warning) => !told.includes(shortHash(warning)));
      if (delivered && fresh.length > 0) {
        this.state.update((state) => state.told = remember(state.told, fresh.map(shortHash), MAX_TOLD));
      }
    } catch {
      // With no state to remember in, saying it again is better than not saying it.
    }
    const more = fresh.length - MAX_NOTICES;
    return more > 0 ? [...fresh.slice(0, MAX_NOTICES), `${more} more problems: run \`tlc status\`.`] : fresh;
  }
}

export type SessionAt<Kind extends HandlerName> = Session<HookEvent<Kind>>;
