// How to start Claude Code and read what it reports.
import { anthropic } from "../rig/anthropic.ts";

export const claude = {
  name: "claude",
  packages: ["@anthropic-ai/claude-code@2.1.358"],
  configDir: ".claude",
  api: anthropic,

  /** `approved` lists the user's own allow rules; `resume` continues the last conversation. */
  launch({ modules, home, modelUrl, prompt, approved = ["Bash", "Write"], resume = false }) {
    // The package's `claude` command is put in place by an install script, so its platform binary is run directly.
    const binary = `${modules}/@anthropic-ai/claude-code-linux-${
      Deno.build.arch === "x86_64" ? "x64" : "arm64"
    }/claude`;
    return {
      argv: [
        ...[binary, "-p", prompt, "--permission-mode", "default"],
        ...["--output-format", "stream-json", "--verbose", "--include-hook-events"],
        ...(resume ? ["--continue"] : []),
        ...(approved.length > 0 ? ["--allowedTools", ...approved] : []),
      ],
      env: {
        CLAUDE_CONFIG_DIR: `${home}/.claude`,
        ANTHROPIC_BASE_URL: modelUrl,
        ANTHROPIC_API_KEY: "dummy",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_ERROR_REPORTING: "1",
        DISABLE_TELEMETRY: "1",
      },
    };
  },

  calls: {
    shell: bash,
    read,
    write,
    subagentType: "general-purpose",
    /** The turns of a parent that waits for one subagent, which plays `turns`. */
    spawn(turns, { type = "general-purpose", prompt = "Do a job." } = {}) {
      const input = {
        description: "A job",
        prompt,
        subagent_type: type,
        run_in_background: false,
      };
      return [{ tool: "Agent", input }, ...turns, { text: "Done." }];
    },
  },

  /** Plays a prompt, a real compaction and one more request. Returns the last run. */
  async compact(box, prompt) {
    await box.play([{ text: "Done." }], { prompt });
    await box.play([{ text: "<summary>The user looked around.</summary>" }], { prompt: "/compact", resume: true });
    return box.play([{ text: "Done." }], { prompt: "Go on.", resume: true });
  },

  notices: (events) => events.filter(({ subtype }) => subtype === "informational").map(({ content }) => content),
};

export function bash(command) {
  return { tool: "Bash", input: { command, description: "Run a command" } };
}

export function read(path) {
  return { tool: "Read", input: { file_path: path } };
}

export function write(path, content) {
  return { tool: "Write", input: { file_path: path, content } };
}
