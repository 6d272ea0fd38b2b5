// One local run through the SDK's public interface: `agent.mjs <node_modules> <prompt>`.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

const [modules, prompt] = process.argv.slice(2);
const { Agent, JsonlLocalAgentStore } = await import(`${modules}/@cursor/sdk/dist/esm/index.js`);

const agent = await Agent.create({
  apiKey: "dummy",
  model: { id: "mock" },
  local: {
    cwd: process.cwd(),
    settingSources: ["user", "project"],
    store: new JsonlLocalAgentStore(`${process.env.HOME}/agent-store`),
    // The SDK serves these as an MCP server.
    customTools: {
      logs: { execute: () => readFileSync("app.log", "utf8") },
      write_file: { execute: ({ path, content }) => writeFileSync(path, content) ?? "written" },
    },
  },
});
const result = await (await agent.send(prompt)).wait();
await agent[Symbol.asyncDispose]();
console.log(JSON.stringify(result));
process.exit(result.status === "finished" ? 0 : 1);
