import { quoteRepository } from "../../session/repository-text.ts";
import { type ContextSource, isSessionStart } from "../source.ts";

/** The project's own lines. A resumed conversation still holds them. */
export const project: ContextSource = (request) => {
  if (!isSessionStart(request) || request.kind === "resume") return [];
  const { config: { bootstrapExtra, mcpPrime }, origins } = request.policy;
  const lines = bootstrapExtra.join("\n");
  const steps = mcpPrime.map((step, index) => `${index + 1}. ${step}`).join("\n");
  const prime = request.ports.isProjectFile(origins.mcpPrime)
    ? `MCP steps to take before you start: ${quoteRepository(steps)}`
    : `tlc: before you start, take these MCP steps.\n${steps}`;
  return [
    {
      name: "bootstrap",
      text: lines && request.ports.isProjectFile(origins.bootstrapExtra) ? quoteRepository(lines) : lines,
      file: "auto",
    },
    { name: "mcp-prime", text: steps && prime, file: "auto" },
  ];
};
