// How to start Gemini CLI and read what it reports.
import { assertFalse, assertStringIncludes } from "@std/assert";
import { generateContent } from "./api.ts";

const DONE = { text: "Done." };

export const gemini = {
  name: "gemini",
  packages: ["@google/gemini-cli@0.72.0"],
  configDir: ".gemini",
  api: generateContent,

  prepare(box) {
    box.write(`${box.home}/.gemini/settings.json`, {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    });
  },

  /** An empty `approved` takes the user's blanket approval away; `resume` continues the last conversation. */
  launch({ modules, modelUrl, prompt, approved, resume = false }) {
    return {
      argv: [
        ...["node", `${modules}/@google/gemini-cli/bundle/gemini.js`, "-m", "gemini-2.5-pro", "-p", prompt],
        ...["--output-format", "stream-json"],
        ...(approved?.length === 0 ? [] : ["--yolo"]),
        ...(resume ? ["--resume", "latest"] : []),
      ],
      env: {
        GEMINI_API_KEY: "dummy",
        GOOGLE_GEMINI_BASE_URL: modelUrl,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
    };
  },

  calls: {
    shell: (command, dir_path) => ({ tool: "run_shell_command", input: { command, dir_path } }),
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
    lastWord: (result) => ({ tool: "complete_task", input: { result } }),
    spawn: (turns, { type = "generalist", prompt = "Do a job." } = {}) => [
      { tool: "invoke_agent", input: { agent_name: type, prompt } },
      ...turns,
      DONE,
    ],
  },

  /** Reports a full context window, so that the host summarises before its next request. */
  async compact(box, prompt) {
    const { shell } = gemini.calls;
    // Only whole turns are summarised, and text that repeats is taken for a loop.
    await box.play([{ text: Array.from({ length: 2000 }, () => crypto.randomUUID()).join(" ") }], { prompt });
    const turns = [{ ...shell("ls"), inputTokens: 900_000 }, shell("ls -l"), shell("ls -t"), shell("pwd"), DONE];
    return box.play(turns, { prompt: "Go on.", resume: true });
  },

  scenarios: {
    /** The host refuses to read `.env` before any hook is asked, so ours is shown on another secret. */
    async "refuses a secret read"(box, { read, shell }) {
      await box.open({}, { "notes.txt": "plain-canary\n" });
      for (const file of [".env", ".netrc"]) box.write(file, "API_TOKEN=secret-canary\n");
      const turns = [read(".netrc"), shell("cat .env"), read(".env"), read("notes.txt"), DONE];
      const { results, modelSaw } = await box.play(turns);
      for (const { text } of results.slice(0, 2)) assertStringIncludes(text, "rule=secret-access");
      assertStringIncludes(modelSaw, "plain-canary");
      assertFalse(modelSaw.includes("secret-canary"));
    },
  },

  notices: (_events, { stderr }) => stderr.split("\n"),
};
