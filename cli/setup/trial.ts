// A build plays a whole session in a scratch project before any hook names it. No command of the agent's is run.
import { asObjects, asTexts, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { type HandlerName, HANDLERS } from "../../core/session/event.ts";
import { makeDirectory, remove, writeAtomic } from "../../platform/os/files.ts";
import { hostEnvironment } from "../../platform/os/host-environment.ts";
import { type ProgramResult, runProgram } from "../../platform/os/programs.ts";
import { IS_WINDOWS, now } from "../../platform/os/system.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { eventOf } from "../../providers/shared/provider.ts";
import { CLI_BUNDLE, type Form, programIn } from "./build.ts";
import { DENO_SETTINGS, HOOK_FLAGS, RUN_FLAGS } from "./launcher.ts";
import { HARMLESS, REFUSED } from "./self-check.ts";

const CONFIG = '{ "grind": { "enabled": true, "testCommand": "echo checked" } }';
const EDITED = "app.js";
const TIMED_RUNS = 3;

/** In the order of a session. */
const FIRST: readonly HandlerName[] = ["session-start", "prompt-submit", "tool-before"];
const LAST: readonly HandlerName[] = ["stop", "session-end"];

/** Each method throws an error that says what does not work. */
export class Trial {
  private readonly program: string;
  private readonly project: string;
  private readonly env: Record<string, string>;

  constructor(private readonly directory: string, private readonly form: Form, scratch: string) {
    const outer = hostEnvironment();
    const kept = Object.entries(outer).filter(([name]) => IS_WINDOWS ? !/^(CLAUDE|GIT)_/.test(name) : name === "PATH");
    const home = `${scratch}/home`;
    this.program = `${directory}/${programIn(form)}`;
    this.project = `${scratch}/project`;
    this.env = {
      ...Object.fromEntries(kept),
      ...DENO_SETTINGS,
      DENO_DIR: `${scratch}/cache`,
      HOME: home,
      USERPROFILE: home,
      TLC_HOME: `${home}/tlc`,
      // A binary keeps its code cache in the temporary folder.
      TMPDIR: `${scratch}/temp`,
    };
    for (const folder of [this.project, this.env.TLC_HOME!, this.env.TMPDIR!]) makeDirectory(folder);
  }

  /** Enough for a copy of a build that has been tried whole. */
  async starts(): Promise<void> {
    if (!(await this.command("version")).startsWith("tlc ")) throw new Error("it does not print its version");
    makeDirectory(`${this.project}/.git`);
    const { verdict } = await this.send("tool-before", REFUSED);
    if (verdict !== "deny") throw new Error(`it does not refuse \`${REFUSED}\``);
  }

  /** Returns how long the hook before a call takes, in milliseconds. */
  async whole(): Promise<number> {
    await this.starts();
    const hasGit = (await this.run(["git", "init", "--quiet"])).failure === undefined;
    if (!hasGit) remove(`${this.project}/.git`);
    writeAtomic(`${this.env.TLC_HOME}/config.json`, CONFIG);
    const between = HANDLERS.filter((handler) => !FIRST.includes(handler) && !LAST.includes(handler));
    for (const handler of FIRST) await this.send(handler, "./edit", "whole");
    writeAtomic(`${this.project}/${EDITED}`, "edited\n");
    for (const handler of [...between, ...LAST]) await this.send(handler, "./edit", "whole");

    // A hook that fails inside still answers, and leaves a record.
    const { decisions } = parseObject(await this.command("why", "--json")) ?? {};
    const fault = asObjects(decisions).findLast(({ verdict }) => verdict === "fault");
    if (fault) throw new Error(String(fault.reason));
    const { outcome, summary, files } = parseObject(await this.command("gate", "status", "--json")) ?? {};
    if (outcome !== "passed") throw new Error(`its gate did not pass (${summary ?? "no turn was checked"})`);
    if (hasGit && !asTexts(files).includes(EDITED)) throw new Error("its snapshot missed an edit");
    const times: number[] = [];
    for (let run = 0; run < TIMED_RUNS; run++) times.push((await this.send("tool-before", HARMLESS, "timed")).ms);
    return Math.min(...times);
  }

  private run(argv: readonly string[], stdin?: string): Promise<ProgramResult> {
    return runProgram(argv, { cwd: this.project, env: this.env, stdin, timeoutSeconds: 60 });
  }

  private async command(...args: string[]): Promise<string> {
    const script = this.form === "bundle" ? [...RUN_FLAGS, `${this.directory}/${CLI_BUNDLE}`] : [];
    const { stdout, failure } = await this.run([this.program, ...script, ...args]);
    if (failure !== undefined) throw new Error(`\`tlc ${args[0]}\` fails (${excerpt(failure, 200)})`);
    return stdout;
  }

  /** As the first host that has this event would. */
  private async send(
    handler: HandlerName,
    command: string,
    session = "first",
  ): Promise<{ verdict: unknown; ms: number }> {
    const provider = PROVIDERS.find(({ subscriptions }) => eventOf(handler, subscriptions))!;
    const { wiring } = await provider.wiring();
    const payload: JsonObject = {
      ...wiring.probe(command, this.project).payload,
      hook_event_name: eventOf(handler, provider.subscriptions),
      session_id: session,
    };
    const args = this.form === "bundle"
      ? [...HOOK_FLAGS, `${this.directory}/${handler}.js`, provider.name]
      : ["hook", provider.name, handler];
    const start = now().getTime();
    const { stdout, failure } = await this.run([this.program, ...args], JSON.stringify(payload));
    const ms = now().getTime() - start;
    const reply = parseObject(stdout || "{}");
    const fault = failure ?? (reply ? undefined : stdout);
    if (fault !== undefined) throw new Error(`its ${handler} hook fails (${excerpt(fault, 200)})`);
    return { verdict: wiring.verdictIn(reply!), ms };
  }
}
