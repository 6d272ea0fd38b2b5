import { quoteRepository } from "../../session/repository-text.ts";
import { isProjectFile } from "../../../platform/session/project-files.ts";
import { type ContextSource, isSessionStart } from "../source.ts";

/** The project's own lines. A resumed conversation still holds them. */
export const project: ContextSource = (moment) => {
  if (!isSessionStart(moment) || moment.kind === "resume") return [];
  const { config: { bootstrapExtra, mcpPrime }, origins } = moment.policy;
  const lines = bootstrapExtra.join("\n");
  const steps = mcpPrime.map((step, index) => `${index + 1}. ${step}`).join("\n");
  const prime = isProjectFile(origins.mcpPrime)
    ? `MCP steps to take before you start: ${quoteRepository(steps)}`
    : `tlc: before you start, take these MCP steps.\n${steps}`;
  return [
    {
      name: "bootstrap",
      text: lines && isProjectFile(origins.bootstrapExtra) ? quoteRepository(lines) : lines,
      file: "auto",
    },
    { name: "mcp-prime", text: steps && prime, file: "auto" },
  ];
};
