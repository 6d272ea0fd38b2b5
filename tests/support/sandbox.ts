// A scratch home and project, and the means to drive the real entry points in them.
import { loadPolicy } from "../../platform/policy/policy.ts";
import { grantTrust } from "../../platform/policy/trust-store.ts";
import { projectAt } from "../../platform/session/project.ts";
import { DENO_RUN, REPO } from "./hermetic.ts";
import { callMain } from "./pool.ts";

export { REPO };

if (!Deno.env.get("TLC_TEST_RUN")) {
  throw new Error("Run the tests with `deno task test`, which hides your home from them.");
}

const HANDLERS = {
  SessionStart: "session-start",
  SessionEnd: "session-end",
  UserPromptSubmit: "prompt-submit",
  PreToolUse: "tool-before",
  PostToolUse: "tool-after",
  PostToolUseFailure: "tool-failure",
  SubagentStart: "subagent-start",
  SubagentStop: "subagent-stop",
  Stop: "stop",
  PreCompact: "compact-before",
  PostCompact: "compact-before",
  PreSkillShellCommand: "tool-before",
  ConfigChange: "session-change",
  DirectoryAdded: "session-change",
  sessionStart: "session-start",
  sessionEnd: "session-end",
  beforeSubmitPrompt: "prompt-submit",
  preToolUse: "tool-before",
  beforeShellExecution: "tool-before",
  beforeMCPExecution: "tool-before",
  beforeReadFile: "tool-before",
  postToolUse: "tool-after",
  postToolUseFailure: "tool-failure",
  subagentStart: "subagent-start",
  subagentStop: "subagent-stop",
  stop: "stop",
  preCompact: "compact-before",
  afterAgentResponse: "response-after",
};

export class Sandbox {
  constructor(projectName = "app") {
    this.root = Deno.realPathSync(Deno.makeTempDirSync());
    this.home = `${this.root}/home`;
    this.project = `${this.root}/projects/${projectName}`;
    this.tlcHome = `${this.home}/.tlc/harness`;
    const inherited = ["PATH", "DENO_DIR", "DENO_NO_UPDATE_CHECK", "NO_COLOR", "NPM_CONFIG_REGISTRY"]
      .flatMap((name) => Deno.env.has(name) ? [[name, Deno.env.get(name)]] : []);
    this.env = { ...Object.fromEntries(inherited), HOME: this.home, TMPDIR: `${this.root}/tmp` };
    for (const directory of [this.home, this.project, this.env.TMPDIR]) Deno.mkdirSync(directory, { recursive: true });
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.root, { recursive: true });
  }

  /** Relative paths are in the project. */
  path(path) {
    return path.startsWith("/") ? path : `${this.project}/${path}`;
  }

  write(path, content) {
    const full = this.path(path);
    Deno.mkdirSync(full.slice(0, full.lastIndexOf("/")), { recursive: true });
    if (content instanceof Uint8Array) Deno.writeFileSync(full, content);
    else Deno.writeTextFileSync(full, typeof content === "string" ? content : JSON.stringify(content));
    return full;
  }

  read(path) {
    return Deno.readTextFileSync(this.path(path));
  }

  exists(path) {
    try {
      return Boolean(Deno.lstatSync(this.path(path)));
    } catch {
      return false;
    }
  }

  config(value) {
    this.write(".tlc/harness/config.json", value);
  }

  /** What `tlc trust --yes` does, without its process. */
  trust() {
    const project = projectAt(this.project, this);
    grantTrust(loadPolicy(project, this).waiting.map(({ digest }) => digest), project, this);
    return this;
  }

  spawn([program, ...args], { cwd = this.project, env = {} } = {}) {
    const options = { args, cwd, clearEnv: true, env: { ...this.env, ...env } };
    return new Deno.Command(program, { ...options, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
  }

  async run(argv, { stdin = "", ...options } = {}) {
    const child = this.spawn(argv, options);
    const writer = child.stdin.getWriter();
    const bytes = typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin;
    const [{ code, stdout, stderr }] = await Promise.all([
      child.output(),
      writer.write(bytes).then(() => writer.close()).catch(() => {}),
    ]);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  async git(...args) {
    const result = await this.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", ...args]);
    if (result.code !== 0) throw new Error(`git ${args.join(" ")}: ${result.stderr}`);
    return result.stdout;
  }

  /** Makes the project a repository with these files committed. */
  async repository(files = { "README.md": "# app\n" }) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    await this.git("init", "-q", "-b", "main");
    await this.git("add", "-A");
    await this.git("commit", "-qm", "init");
    return this;
  }

  /** Runs one of the checkout's entry scripts: in a resident process, or with `fresh` in one of its own. */
  script(file, args, { fresh = file === "install.ts", cwd = this.project, env, stdin } = {}) {
    if (fresh) return this.run([...DENO_RUN, `${REPO}/${file}`, ...args], { cwd, env, stdin });
    return callMain(file, file.startsWith("hooks/") ? args[0] : args, { cwd, env: { ...this.env, ...env }, stdin });
  }

  tlc(args, options) {
    return this.script("cli.ts", args, options);
  }

  async tlcJson(args, options) {
    return JSON.parse((await this.tlc([...args, "--json"], options)).stdout);
  }

  /** A host's sample payload, placed in this sandbox. */
  payload(host, name, fields = {}) {
    const text = Deno.readTextFileSync(`${REPO}/tests/fixtures/payloads/${host}/${name}.json`);
    return { ...JSON.parse(text.replaceAll("{{project}}", this.project).replaceAll("{{home}}", this.home)), ...fields };
  }

  /** Sends a payload (an object, or raw text or bytes with `handler`) through the real hook entry. */
  async hook(host, payload, { handler = HANDLERS[payload.hook_event_name], env, ...options } = {}) {
    const stdin = typeof payload === "string" || payload instanceof Uint8Array ? payload : JSON.stringify(payload);
    const hostEnv = host === "claude" ? { CLAUDE_PROJECT_DIR: this.project } : {};
    const result = await this.script(`hooks/${handler}.ts`, [host], { stdin, env: { ...hostEnv, ...env }, ...options });
    return { ...result, ...readReply(result.stdout) };
  }

  /** Asks the before-tool hook about a shell command. The command is never run. */
  shell(command, { host = "claude", fields = {}, ...options } = {}) {
    const payload = host === "claude"
      ? this.payload(host, "PreToolUse-bash", { tool_input: { command }, ...fields })
      : this.payload(host, "beforeShellExecution", { command, ...fields });
    return this.hook(host, payload, options);
  }
}

/** What a reply means, whichever host it was written for. */
export function readReply(stdout) {
  const [progress = ""] = /^\{"type":"progress".*\n/.exec(stdout) ?? [];
  const reply = JSON.parse(stdout.slice(progress.length) || "{}");
  const verdict = reply.hookSpecificOutput?.permissionDecision ?? reply.permission;
  const reason = reply.hookSpecificOutput?.permissionDecisionReason ?? reply.agent_message;
  const notice = progress
    ? JSON.parse(progress).message
    : reply.systemMessage ?? (verdict ? undefined : reply.user_message);
  const followUp = reply.decision === "block" ? reply.reason : reply.followup_message;
  const context = reply.hookSpecificOutput?.additionalContext ?? reply.additional_context;
  const rule = /rule=([\w:.-]*\w)/.exec(reason ?? followUp ?? "")?.[1];
  return { reply, verdict, reason, rule, notice, followUp, context };
}

/** The setting that every corpus case assumes. */
export async function corpusSandbox() {
  const box = new Sandbox();
  Deno.removeSync(box.project);
  const made = await box.run(["bash", `${REPO}/tests/fixtures/corpus/make-fixture.sh`, box.root], { cwd: box.root });
  if (made.code !== 0) throw new Error(made.stderr);
  return box;
}
