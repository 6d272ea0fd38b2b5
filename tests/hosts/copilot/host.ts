// How to start Copilot CLI and read what it reports.
import { openAiChat } from "../rig/openai-chat.ts";

const DONE = { text: "Done." };

export const copilot = {
  name: "copilot",
  packages: ["@github/copilot@1.0.102"],
  configDir: ".copilot",
  api: openAiChat,

  /** An empty `approved` takes the user's blanket approval away; `resume` continues the last conversation. */
  launch({ modules, modelUrl, prompt, approved, resume = false, env }) {
    const binary = `${modules}/@github/copilot-linux-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}/copilot`;
    return {
      argv: [
        ...[binary, "-p", prompt],
        ...(approved?.length === 0 ? [] : ["--allow-all-tools"]),
        ...(resume ? ["--continue"] : []),
      ],
      env: {
        // The program unpacks itself here on its first start.
        XDG_CACHE_HOME: `${modules}/.cache`,
        COPILOT_OFFLINE: "true",
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
        COPILOT_PROVIDER_API_KEY: "dummy",
        COPILOT_MODEL: "mock",
        ...env,
      },
    };
  },

  calls: {
    shell: (command) => ({ tool: "bash", input: { command, description: "Run a command" } }),
    read: (path) => ({ tool: "view", input: { path } }),
    write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
    subagentType: "general-purpose",
    spawn(turns, { type = "general-purpose", prompt = "Do a job." } = {}) {
      const input = { name: "job", description: "A job", prompt, agent_type: type };
      return [{ tool: "task", input: { ...input, mode: "sync" } }, ...turns, DONE];
    },
  },

  async compact(box, prompt) {
    await box.play([DONE], { prompt });
    await box.play([], { prompt: "/compact", resume: true });
    return box.play([DONE], { prompt: "Go on.", resume: true });
  },

  // `--output-format json` leaves them out. The text form wraps them.
  notices: (_, { stdout }) =>
    (stdout.match(/^● tlc: .*(\n {2}.*)*/gm) ?? []).map((block) => block.replace(/\n {2}/g, " ")),
};
