// How to start oh-my-pi and read what it reports.
import { openAiChat } from "../rig/openai-chat.ts";

const IS_X64 = Deno.build.arch === "x86_64";
const BUN = `@oven/bun-linux-${IS_X64 ? "x64" : "aarch64"}`;

/** Every tool asks for the model's intent. */
export function call(tool, input) {
  return { tool, input: { i: "Doing the task", ...input } };
}

export const omp = {
  name: "omp",
  packages: [
    "@oh-my-pi/pi-coding-agent@18.2.3",
    `@oh-my-pi/pi-natives-linux-${IS_X64 ? "x64" : "arm64"}@18.2.3`,
    `${BUN}@1.5.0`,
  ],
  npmFlags: ["--omit=optional"],
  configDir: ".omp/agent",
  api: openAiChat,

  /** `settings` go into its config, and `flags` replace those of a headless run. JSON is YAML too. */
  launch({ box, modules, home, modelUrl, prompt, approved, settings, flags = ["-p", prompt] }) {
    const models = [{ id: "mock", reasoning: true, contextWindow: 100_000, maxTokens: 4000 }];
    box.write(`${home}/.omp/agent/models.yml`, {
      providers: { mock: { baseUrl: `${modelUrl}/v1`, apiKey: "dummy", api: "openai-completions", models } },
    });
    box.write(`${home}/.omp/agent/config.yml`, {
      startup: { checkUpdate: false },
      // A subagent in the background would take turns from its parent's script.
      async: { enabled: false },
      ...approved?.length === 0 && { tools: { approvalMode: "always-ask" } },
      ...settings,
    });
    const program = [`${modules}/${BUN}/bin/bun`, `${modules}/@oh-my-pi/pi-coding-agent/dist/cli.js`];
    return { argv: [...program, "--model", "mock/mock", "--thinking", "low", "--no-lsp", ...flags], env: {} };
  },

  calls: {
    shell: (command, more) => call("bash", { command, ...more }),
    read: (path) => call("read", { path }),
    write: (path, content) => call("write", { path, content }),
    subagentType: "task",
    lastWord: (data) => call("yield", { data }),
    /** A subagent ends by calling `yield`, in place of its last message. */
    spawn: (turns, { type = "task", prompt = "Do a job." } = {}) => [
      call("task", { context: prompt, tasks: [{ name: "Job", agent: type, task: prompt }] }),
      ...turns.map((turn) => turn.text === undefined ? turn : call("yield", { data: turn.text })),
      { text: "Done." },
    ],
  },

  /** The request for the summary has tools, so it takes a turn. */
  async compact(box, prompt) {
    const settings = { compaction: { keepRecentTokens: 10, autoContinue: false } };
    const turns = [omp.calls.shell("ls"), { text: "Done.", inputTokens: 97_000 }, { text: "The user looked around." }];
    await box.play(turns, { prompt, settings });
    return box.play([{ text: "Done." }], { flags: ["--continue", "-p", "Go on."] });
  },

  notices: (_events, { stderr }) => stderr.split("\n").filter((line) => line.includes("tlc: ")),
};
