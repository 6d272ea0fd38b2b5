// For each real host: where its events are listed, and which of its tools and events need no judging, with the reason.

function quotedIn(path, list) {
  return [...list.exec(Deno.readTextFileSync(path))[0].matchAll(/["']([\w.]+)["']/g)].map(([, name]) => name);
}

function enumIn(path, name) {
  return JSON.parse(Deno.readTextFileSync(path)).definitions[name].enum.map((each) =>
    each[0].toUpperCase() + each.slice(1)
  );
}

async function grep(box, pattern, path) {
  return (await box.run(["grep", "-rzohP", pattern, path])).stdout.split("\0").filter(Boolean);
}

const NAMES = "It shows names, or the host's own lists";
const NOTES = "It keeps the agent's notes, or talks to the user";
const AGENTS = "It steers an agent or a later turn, whose calls are judged";
const JOBS = "It reads or ends a command that was judged";

/**
 * `hookNames` maps the name that the model sees to the one that hooks get. `harmless` maps a reason to tools, and
 * `unguarded` lists those that the host's page gives as a limit. `quiet` are events that decide no call.
 */
export const INVENTORIES = {
  claude: {
    events: (_, modules) =>
      quotedIn(`${modules.claudeSdk}/@anthropic-ai/claude-agent-sdk/sdk.d.ts`, /const HOOK_EVENTS: .*/),
    // Some tools are offered to the model only once it searches for them.
    moreTools: ({ events }) => events.find(({ subtype }) => subtype === "init").tools,
    harmless: {
      [NAMES]: ["ToolSearch", "DeferredToolPlaceholder", "ListAgents", "CronList"],
      [NOTES]: ["ReportFindings"],
      [AGENTS]: ["Workflow", "SendMessage", "ScheduleWakeup", "CronCreate", "CronDelete"],
      [JOBS]: ["TaskStop"],
      "Its inline commands are judged under PreSkillShellCommand": ["Skill"],
      "It only adds a worktree": ["EnterWorktree"],
    },
  },
  codex: {
    async events(box) {
      await box.run(["codex", "app-server", "generate-json-schema", "--out", `${box.root}/schema`]);
      return enumIn(`${box.root}/schema/v2/HooksListResponse.json`, "HookEventName");
    },
    hookNames: { exec_command: "Bash" },
    harmless: { [NAMES]: ["list_agent_models", "tool_search"], "The model's provider runs it": ["web_search"] },
    unguarded: ["write_stdin"],
  },
  copilot: {
    async events(box) {
      const { stdout } = await box.run(["find", `${box.modules}/.cache`, "-name", "api.schema.json"]);
      const spelled = { UserPromptSubmitted: "UserPromptSubmit", AgentStop: "Stop" };
      return enumIn(stdout.split("\n")[0], "HookType").map((name) => spelled[name] ?? name);
    },
    quiet: [
      ...["PreMcpToolCall", "UserPromptTransformed", "PostResult", "PrePRDescription", "ErrorOccurred"],
      ...["PermissionRequest", "Notification"],
    ],
    hookNames: { bash: "Bash", view: "Read", create: "Write", edit: "Edit", grep: "Grep", task: "Agent" },
    harmless: {
      [NAMES]: ["glob", "list_bash", "list_agents", "skill", "fetch_copilot_cli_documentation"],
      [NOTES]: ["sql", "session_store_sql"],
      [AGENTS]: ["read_agent", "write_agent"],
      [JOBS]: ["read_bash", "stop_bash"],
    },
  },
  gemini: {
    events: (box) => grep(box, 'HookEventName\\d*\\["\\K\\w+', `${box.modules}/@google/gemini-cli/bundle`),
    harmless: {
      [NAMES]: ["list_directory", "glob", "list_background_processes", "activate_skill"],
      [NOTES]: ["update_topic", "write_todos", "enter_plan_mode"],
      [JOBS]: ["read_background_output"],
    },
  },
  opencode: {
    events(_, modules) {
      const types = Deno.readTextFileSync(`${modules.opencodeTypes}/@opencode-ai/plugin/dist/index.d.ts`);
      return /^export interface Hooks .*?^}/ms.exec(types)[0].match(/(?<=^ {4}"?)[\w.]+(?="?\?)/gm);
    },
    heardIn: (source) => source.match(/(?<=^ {4}(async )?"?)[\w.]+(?="?\()/gm),
    quiet: [
      ...["tool", "auth", "provider", "chat.params", "chat.headers", "permission.ask", "shell.env", "tool.definition"],
      ...["command.execute.before", "experimental.chat.messages.transform", "experimental.chat.system.transform"],
      ...["experimental.provider.small_model", "experimental.compaction.autocontinue", "experimental.text.complete"],
    ],
    harmless: { [NAMES]: ["glob", "skill"], [NOTES]: ["todowrite"] },
  },
  omp: {
    events: (box) =>
      grep(
        box,
        '\\bon\\(\\s*event: "\\K[^"]+',
        `${box.modules}/@oh-my-pi/pi-coding-agent/src/extensibility/extensions/types.ts`,
      ),
    heardIn: (source) => source.match(/(?<=\bon\(")[\w.]+/g),
    quiet: [
      ...["resources_discover", "session_start", "session_before_switch", "session_switch", "session_before_branch"],
      ...["session_branch", "session_before_compact", "session.compacting", "session_before_tree", "session_tree"],
      ...["context", "before_provider_request", "after_provider_response", "agent_start", "turn_start", "turn_end"],
      ...["message_start", "message_update", "tool_execution_start", "tool_execution_update", "tool_execution_end"],
      ...["auto_compaction_start", "auto_compaction_end", "auto_retry_start", "auto_retry_end", "ttsr_triggered"],
      ...["retry_fallback_applied", "retry_fallback_succeeded", "todo_reminder", "goal_updated", "input"],
      ...["credential_disabled", "tool_approval_requested", "tool_approval_resolved", "mcp_notification"],
      // What the user types, and not the agent.
      ...["user_bash", "user_python"],
    ],
    harmless: { [NAMES]: ["glob"], [NOTES]: ["todo"] },
  },
  dsh: {
    events: (box) =>
      quotedIn(`${box.modules}/@deepseek-ai/dsh-hooks-claude-code/lib/index.js`, /CLAUDE_EVENTS = \[[^\]]*/),
    harmless: {
      [NAMES]: ["glob", "skill", "list_agents", "job_list"],
      [NOTES]: ["todo_write", "create_goal", "get_goal", "update_goal", "exit_plan_mode"],
      [AGENTS]: ["workflow", "ralph", "send_message", "interrupt_agent"],
      [JOBS]: ["job_output", "job_kill"],
    },
  },
};
