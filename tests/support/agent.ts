// One session of a host, played through the real hook entries.
import { assertEquals } from "@std/assert";
import { Sandbox } from "./sandbox.ts";

const SAMPLES = {
  claude: {
    start: "SessionStart-startup",
    prompt: "UserPromptSubmit",
    stop: "Stop",
    before: "PreToolUse-bash",
    after: "PostToolUse-bash",
    failure: "PostToolUseFailure-bash-fail",
    end: "SessionEnd",
  },
  cursor: {
    start: "sessionStart",
    prompt: "beforeSubmitPrompt",
    stop: "stop",
    before: "preToolUse-write",
    after: "postToolUse-shell",
    failure: "postToolUseFailure-shell",
    end: "sessionEnd",
  },
};

export class Agent {
  /** `fields` go into every payload, and `options` to every hook process. */
  constructor(box, { host = "claude", session = "one", fields = {}, ...options } = {}) {
    Object.assign(this, { box, host, session, fields, options });
  }

  /** `sample` is one of the events above, or the name of a sample payload. */
  async send(sample, fields = {}) {
    const { box, host, session } = this;
    const ids = host === "cursor" ? { conversation_id: session, session_id: session } : { session_id: session };
    const payload = box.payload(host, SAMPLES[host][sample] ?? sample, {
      ...ids,
      tool_use_id: crypto.randomUUID(),
      ...this.fields,
      ...fields,
    });
    const result = await box.hook(host, payload, this.options);
    assertEquals(result.code, 0, result.stderr);
    return result;
  }

  start(fields) {
    return this.send("start", fields);
  }

  prompt(prompt = "Do the task.") {
    return this.send("prompt", { prompt });
  }

  stop(fields) {
    return this.send("stop", fields);
  }

  /** Ends the turn with these messages, delivered as the host delivers them. */
  async says(messages, { usage } = {}) {
    if (this.host === "cursor") {
      for (const text of messages) await this.send("afterAgentResponse", { text });
      return await this.stop();
    }
    const rows = [
      { type: "user", message: { content: "Do the task." } },
      ...messages.map((text) => ({ type: "assistant", message: { content: [{ type: "text", text }], usage } })),
    ];
    const transcript_path = this.box.write(
      `${this.box.home}/transcript.jsonl`,
      rows.map((row) => JSON.stringify(row)).join("\n"),
    );
    return await this.stop({ transcript_path, last_assistant_message: messages.at(-1) });
  }

  /** Asks about a shell command, which is never run. */
  asks(command, fields = {}) {
    return this.host === "cursor"
      ? this.send("beforeShellExecution", { command, ...fields })
      : this.send("before", { tool_input: { command }, ...fields });
  }

  asksTool(tool_name, tool_input, fields = {}) {
    return this.send("before", { tool_name, tool_input, ...fields });
  }

  /** Reports a shell command as having run. It does not run it. */
  ran(command, { exitCode = 0, output = "ok", input = {}, ...fields } = {}) {
    const call = { tool_input: { command, ...input }, ...fields };
    const error = `Exit code ${exitCode}\n${output}`;
    if (exitCode !== 0) {
      return this.send("failure", {
        ...call,
        error,
        error_message: output || `Command failed with exit code ${exitCode}`,
      });
    }
    const results = {
      tool_response: { stdout: output, stderr: "" },
      tool_output: JSON.stringify({ output, exitCode }),
    };
    return this.send("after", { ...results, ...call });
  }

  usedTool(tool_name, tool_input, output = "ok") {
    return this.send("after", { tool_name, tool_input, tool_response: output, tool_output: output });
  }

  /** Writes a file as the editor tool does. */
  writes(path, content) {
    return this.usedTool("Write", { file_path: this.box.write(path, content), content });
  }

  /** Changes files by a script, of which a hook sees only that it ran. Null deletes. */
  async edits(files) {
    for (const [path, content] of Object.entries(files)) {
      content === null ? Deno.removeSync(this.box.path(path)) : this.box.write(path, content);
    }
    await this.ran("./edit-files");
  }

  /** A whole turn. With no files, the agent makes no call. */
  async turn(files) {
    await this.prompt();
    if (files) await this.edits(files);
    return await this.stop();
  }
}

/** A repository with this config committed and trusted. */
export async function configured(config, files = { "README.md": "# app\n" }) {
  const box = await new Sandbox().repository({ ...files, ".tlc/harness/config.json": config });
  return box.trust();
}
