// How to start opencode and read what it reports.
import { openAiChat } from "../rig/openai-chat.ts";

const PACKAGE = `opencode-linux-${Deno.build.arch === "x86_64" ? "x64-baseline" : "arm64"}`;

function setUp({ modules, modelUrl, approved, permission = {}, modelName = "mock" }) {
  const config = {
    model: `mock/${modelName}`,
    enabled_providers: ["mock"],
    autoupdate: false,
    share: "disabled",
    permission: approved?.length === 0 ? { bash: "ask" } : permission,
    provider: {
      mock: {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL: `${modelUrl}/v1`, apiKey: "dummy" },
        models: { [modelName]: { limit: { context: 100_000, output: 4000 } } },
      },
    },
  };
  const off = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"];
  return {
    binary: `${modules}/${PACKAGE}/bin/opencode`,
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      npm_config_offline: "true",
      ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
    },
  };
}

/** Plays the script against `opencode serve`, which outlives a turn as the terminal interface does. */
async function serve(setting) {
  const { box, model, prompt, agent } = setting;
  const { binary, env } = setUp(setting);
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const argv = ["timeout", "-k", "5", "120", binary, "serve", "--hostname", "127.0.0.1", "--port", `${port}`];
  const server = box.spawn(argv, { env });
  let running = true;
  const stderr = new Response(server.stderr).text().finally(() => running = false);
  const call = async (path, body) => {
    const post = body &&
      { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    return (await fetch(`http://127.0.0.1:${port}${path}`, post)).json();
  };
  try {
    for await (const text of server.stdout.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })) {
      if (text.includes("listening")) break;
    }
    const { id } = await call("/session", {});
    const events = await fetch(`http://127.0.0.1:${port}/event`);
    await call(`/session/${id}/message`, { agent, parts: [{ type: "text", text: prompt }] });
    for await (const _ of events.body) {
      if (model.unplayed.length === 0 && !(id in await call("/session/status"))) break;
    }
    // This returns once our plugin has dealt with the last stop.
    await call("/global/dispose", {});
  } finally {
    if (running) server.kill();
    await Promise.all([server.stdin.close(), server.status]);
  }
  return { code: 0, stdout: "", stderr: await stderr };
}

export const opencode = {
  name: "opencode",
  // The `opencode-ai` package only picks one of these, by an install script.
  packages: [`${PACKAGE}@1.19.5`],
  configDir: ".config/opencode",
  api: openAiChat,

  /** `served` uses a server; `resume` continues the last session; `modelName` decides which edit tools it gets. */
  run(setting) {
    if (setting.served) return serve(setting);
    const { binary, env } = setUp(setting);
    return setting.box.runToEnd({
      argv: [binary, "run", ...setting.resume ? ["--continue"] : [], setting.prompt],
      env,
    });
  },

  calls: {
    shell: (command, more) => ({ tool: "bash", input: { command, description: "Run a command", ...more } }),
    read: (filePath) => ({ tool: "read", input: { filePath } }),
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    subagentType: "general",
    spawn: (turns, { type = "general", prompt = "Do a job." } = {}) => [
      { tool: "task", input: { description: "A job", prompt, subagent_type: type } },
      ...turns,
      { text: "Done." },
    ],
  },

  /** A request that nearly fills the window starts a compaction, and the agent goes on after it. */
  compact(box, prompt) {
    const { shell } = opencode.calls;
    return box.play([{ ...shell("ls"), inputTokens: 99_000 }, shell("pwd"), { text: "Done." }], { prompt });
  },

  notices: (_events, { stderr }) => stderr.split("\n").filter((line) => line.includes("tlc: ")),
};
