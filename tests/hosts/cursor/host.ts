// How to run Cursor's SDK, which holds its hook runtime and its tools, against a stand-in for Cursor's server.
import { assertEquals } from "@std/assert";
import { REPO } from "../../support/hermetic.ts";
import { startServer } from "./server.ts";

const SERVER = "custom-user-tools";

/** The message by which the server asks the client for a call. */
function call(kind, fields) {
  return { call: () => ({ [kind]: { toolCallId: crypto.randomUUID(), ...fields } }) };
}

export const cursor = {
  name: "cursor",
  packages: ["@cursor/sdk@1.5.3", "zod@4.6.7"],
  configDir: ".cursor",
  api: { accepts: () => false, isConversation: () => true, toolResults: ({ results }) => results },

  async run({ box, model, modules, prompt, env }) {
    await using server = startServer(model);
    return await box.runToEnd({
      // The SDK needs Node 22, and Deno is sure to be here.
      argv: [
        Deno.execPath(),
        "run",
        "-A",
        "--no-config",
        "--node-modules-dir=manual",
        `${REPO}/tests/hosts/cursor/agent.mjs`,
        modules,
        prompt,
      ],
      env: {
        CURSOR_BACKEND_URL: server.url,
        CURSOR_API_BASE_URL: server.url,
        CURSOR_SDK_LOCAL_MODEL_CATALOG_JSON: JSON.stringify([{ id: "mock" }]),
        ...env,
      },
    });
  },

  calls: {
    shell(command) {
      const parsingResult = { executableCommands: [{ name: command.split(" ")[0], fullText: command }] };
      return call("shellStreamArgs", { command, parsingResult, timeout: 30_000 });
    },
    read: (path) => call("readArgs", { path }),
    write: (path, fileText) => call("writeArgs", { path, fileText }),
    mcp: (toolName, args) =>
      call("mcpArgs", { name: `${SERVER}-${toolName}`, providerIdentifier: SERVER, toolName, args }),
    /** The server can also have the client fire a hook, and gets its reply. */
    hook: (event, fields) => ({
      call: (conversationId) => ({ executeHookArgs: { request: { [event]: { conversationId, ...fields } } } }),
    }),
    download: (uri, downloadPath) => call("readMcpResourceExecArgs", { server: SERVER, uri, downloadPath }),
  },

  scenarios: {
    /** The first session gets it in the hook's reply, and the second in the rules file. */
    async "context at session start"(box) {
      await box.open({ contract: { enabled: true }, bootstrapExtra: ["start-canary"] });
      const times = async () => (await box.play([{ text: "Done." }])).modelSaw.split("start-canary").length - 1;
      assertEquals([await times(), await times()], [1, 1]);
    },
  },

  notices: () => [],
};
