// How to start Codex and read what it reports. Nothing here bypasses hook trust: the installer has to earn it.
import { assertFalse, assertStringIncludes } from "@std/assert";
import { withAppServer } from "./app-server.ts";
import { responses } from "./responses.ts";

const DONE = { text: "Done." };
const ENV = { SHELL: "/bin/bash", MOCK_API_KEY: "dummy" };

export function configFor(modelUrl) {
  return [
    'model_provider="mock"',
    `model_providers.mock={name="mock",base_url="${modelUrl}/v1",env_key="MOCK_API_KEY",wire_api="responses",request_max_retries=0,stream_max_retries=0}`,
  ].flatMap((setting) => ["-c", setting]);
}

export const USER_CONFIG = `# The user's own settings.
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[features]
plugins = false
apps = false
`;

export const codex = {
  name: "codex",
  packages: ["@openai/codex@0.177.3"],
  configDir: ".codex",
  api: responses,

  /** Puts `codex` on PATH, where the installer looks for it. */
  prepare(box) {
    box.env.PATH = `${JSON.parse(Deno.env.get("TLC_TEST_HOSTS")).codex}/.bin:${box.env.PATH}`;
    box.write(`${box.home}/.codex/config.toml`, USER_CONFIG);
  },

  /** With nothing `approved`, the sandbox is read-only. `resume` continues the last conversation. */
  launch({ modules, modelUrl, prompt, approved, resume = false, modelName = "gpt-5.5" }) {
    return {
      argv: [
        ...[`${modules}/.bin/codex`, "exec", "--json", "-m", modelName],
        ...["-s", approved?.length === 0 ? "read-only" : "workspace-write"],
        ...configFor(modelUrl),
        ...(resume ? ["resume", "--last"] : []),
        prompt,
      ],
      env: ENV,
    };
  },

  calls: {
    shell,
    read: (path) => shell(`cat '${path}'`),
    write: (path, content) => patch(`*** Add File: ${path}\n${content.replace(/^(?=.)/gm, "+")}`),
    subagentType: "default",
    spawn,
  },

  /** A request that fills the context window makes Codex compact before the next one. */
  compact: (box, prompt) => box.play([{ ...shell("ls"), inputTokens: 270_000 }, DONE], { prompt }),

  notices: (events) =>
    events.filter(({ method }) => method === "hook/completed").flatMap(({ params }) => params.run.entries)
      .filter(({ kind }) => kind === "warning").map(({ text }) => text),

  scenarios: {
    /** `codex exec` prints no notices. */
    async "notices for you"(box) {
      await box.open({ shell: { catastrophicAks: false } });
      const { notices, modelSaw } = await box.play([shell("ls"), DONE], { host: codexApp });
      assertStringIncludes(notices.join("\n"), "catastrophicAks");
      assertFalse(modelSaw.includes("catastrophicAks"));
    },
  },
};

export const codexApp = {
  ...codex,
  run({ box, modules, modelUrl, prompt }) {
    const argv = [`${modules}/.bin/codex`, "app-server", ...configFor(modelUrl)];
    return withAppServer(box, { argv, env: ENV }, async (call, until) => {
      const settings = { model: "gpt-5.5", cwd: box.project, approvalPolicy: "never", sandbox: "workspace-write" };
      const { thread } = await call("thread/start", settings);
      await call("turn/start", { threadId: thread.id, input: [{ type: "text", text: prompt }] });
      await until("turn/completed");
    });
  },
};

export function shell(cmd, options = {}) {
  return { tool: "exec_command", input: { cmd, login: false, ...options } };
}

export function patch(body) {
  return { tool: "apply_patch", input: `*** Begin Patch\n${body}*** End Patch\n` };
}

/** The parent and its subagent ask at the same time, so each request gets the next turn of whoever sent it. */
function spawn(turns, { type, prompt = "Do a job." } = {}) {
  const namespace = "multi_agent_v1";
  const wait = (request) => {
    const { agent_id } = JSON.parse(responses.toolResults(request).at(-1).text);
    return { tool: "wait_agent", namespace, input: { targets: [agent_id], timeout_ms: 60_000 } };
  };
  const [parent, child] = [[wait, () => DONE], turns.map((turn) => typeof turn === "function" ? turn : () => turn)];
  const isChild = ({ input }) => input.some(({ role, content }) => role === "user" && content[0].text === prompt);
  const next = (request) => (isChild(request) ? child : parent).shift()(request);
  return [
    { tool: "spawn_agent", namespace, input: { message: prompt, agent_type: type } },
    ...[...parent, ...child].map(() => next),
  ];
}
