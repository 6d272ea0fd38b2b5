import type { Config } from "../config/schema.ts";
import { dirname, resolve } from "../lib/paths.ts";
import { messageOf, printable, shortHash } from "../lib/text.ts";
import { divergenceNotices, waitingNotices } from "../policy/notices.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { type HandlerName, type HookEvent, pathsOf } from "./event.ts";
import { type Attributes, type Draft, makeRow, type RecordKind, type Row } from "./record.ts";
import { sessionKey } from "./session-key.ts";
import { emptySession, remember, type SessionState } from "./state.ts";
import { newTurn, type Turn } from "./turn.ts";
import type { World } from "./world.ts";
import { realPath } from "../../platform/os/files.ts";
import { Store } from "../../platform/os/store.ts";
import { type Machine, now } from "../../platform/os/system.ts";
import type { SessionPolicy } from "../../platform/policy/held-policy.ts";
import { appendRows, appendToSpool } from "../../platform/records/records.ts";
import { type Project, projectAt, sessionRoots } from "../../platform/session/project.ts";
import { worldFor } from "../../platform/session/world.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { sessionPolicy } from "../../platform/policy/session-policy.ts";

const MAX_NOTICES = 5;

/** One run of one hook: the event, where it happened, and what is to be recorded and told. */
export class Hook<Kind extends HandlerName = HandlerName> {
  readonly cwd: string;
  readonly project: Project;
  readonly world: World;
  /** Names this session among those of every host. */
  readonly key: string;
  private readonly rows: Draft[] = [];
  protected loadedPolicy?: SessionPolicy;
  private readonly warnings = new Set<string>();

  constructor(
    readonly event: HookEvent<Kind>,
    readonly provider: Provider,
    readonly machine: Machine,
  ) {
    const any: HookEvent = event;
    const opened = resolve("/", any.workspaces[0] ?? machine.home);
    this.cwd = realPath(resolve(opened, any.cwd ?? "."));
    // With no working directory, the file that a call names says which of several workspaces it is in.
    const [path] = any.cwd === undefined && "call" in any ? pathsOf(any.call.action) : [];
    const focus = path && any.workspaces.length > 0 ? realPath(dirname(resolve(opened, path))) : this.cwd;
    this.key = sessionKey(provider.name, any.session);
    const roots = sessionRoots(any.workspaces, focus, machine, this.key);
    this.project = projectAt(roots[0], machine);
    this.world = worldFor(roots, machine);
  }

  get session(): Store<SessionState> {
    return this.store("", emptySession);
  }

  get turn(): Store<Turn> {
    return this.store("turn", newTurn);
  }

  /** A document of this session's. Each feature keeps its own, so that a hook reads only what it needs. */
  store<Document extends object>(name: string, empty: () => Document): Store<Document> {
    return this.projectStore(`sessions/${this.key}${name && `.${name}`}`, empty);
  }

  /** A document that the sessions in this checkout share. */
  projectStore<Document extends object>(name: string, empty: () => Document): Store<Document> {
    return new Store(`${this.project.privateDir}/${name}.json`, empty, (why) => this.fault(why));
  }

  async policy(): Promise<SessionPolicy> {
    if (this.loadedPolicy) return this.loadedPolicy;
    const policy = await sessionPolicy(this as AnyHook);
    for (const notice of [...policy.problems, ...waitingNotices(policy), ...divergenceNotices(policy.diverged)]) {
      this.warn(notice);
    }
    return this.loadedPolicy = policy;
  }

  async config(): Promise<Config> {
    return (await this.policy()).config;
  }

  record(kind: RecordKind, attrs: Attributes = {}, spent: Pick<Row, "model" | "gen_ai"> = {}): void {
    const { session }: HookEvent = this.event;
    this.rows.push({
      ts: now().toISOString(),
      provider: this.provider.name,
      session_id: session,
      kind,
      attrs,
      ...spent,
    });
  }

  /** Tells the user, once a session. */
  warn(message: string): void {
    this.warnings.add(printable(message));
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
      this.fault(`could not ${what}: ${messageOf(error)}`);
      return undefined;
    }
  }

  async attemptAsync<Value>(what: string, step: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await step();
    } catch (error) {
      return void this.fault(`could not ${what}: ${messageOf(error)}`);
    }
  }

  flushRecords(): void {
    if (this.rows.length === 0) return;
    const obs = this.loadedPolicy?.config.obs;
    const diverged = this.loadedPolicy?.diverged && true;
    try {
      const rows = this.rows.splice(0)
        .map((row) => makeRow({ ...row, attrs: { ...row.attrs, diverged } }, obs?.maxAttrChars));
      appendRows(this.project, rows, (why) => this.warn(why));
      if (obs?.globalSpool) appendToSpool(this.machine, this.project, "obs", rows);
    } catch (error) {
      this.warn(`could not write its record (${messageOf(error)}). Calls are still judged; make that path writable.`);
    }
  }

  /** The warnings that the user has not had yet. They count as told only if they can be `delivered` now. */
  takeWarnings(delivered: boolean): string[] {
    if (this.warnings.size === 0) return [];
    let fresh = [...this.warnings];
    try {
      const { told } = this.session.read();
      fresh = [...this.warnings].filter((warning) => !told.includes(shortHash(warning)));
      if (delivered && fresh.length > 0) {
        this.session.update((state) => state.told = remember(state.told, fresh.map(shortHash), 200));
      }
    } catch {
      // With no state to remember in, saying it again is better than not saying it.
    }
    const more = fresh.length - MAX_NOTICES;
    return more > 0 ? [...fresh.slice(0, MAX_NOTICES), `${more} more problems: run \`tlc status\`.`] : fresh;
  }
}

/** For a step that serves several events. */
export type AnyHook = Omit<Hook, "event"> & { readonly event: HookEvent };

export type AfterHook = Hook<"tool-after"> | Hook<"tool-failure">;
