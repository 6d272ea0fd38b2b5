// Whether the ui-proof rail has anything to check, and anything in the project to satisfy it.
import { isUiFile } from "../../../core/checks/ui-files.ts";
import { readText } from "../../../platform/os/files.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import type { DoctorContext } from "./check.ts";

const RUNNER_CONFIG = /(^|\/)(playwright|cypress)[\w.-]{0,30}\.config\.\w+$/;
/** Where hosts list a project's MCP servers. Git often ignores them. */
const SERVER_LISTS = [
  ".mcp.json",
  ".cursor/mcp.json",
  ".vscode/mcp.json",
  ".gemini/settings.json",
  ".codex/config.toml",
  "opencode.json",
  "opencode.jsonc",
];
const BROWSER = /playwright|cypress|chrome-devtools/;

export function uiProofFlaws({ project, resolved: { config } }: DoctorContext): string | false {
  const { enabled, command, extraTools } = config.uiProof;
  const files = enabled && workTreeOf(project)?.files();
  if (!files) return false;
  if (!files.some((path) => isUiFile(path, config))) {
    return "uiProof is on, and no file here counts as UI. Fill uiProof.extraPaths, or switch it off.";
  }
  const manifests = [...SERVER_LISTS, ...files.filter((path) => /(^|\/)package\.json$/.test(path))];
  const hasBrowser = command !== null || extraTools.length > 0 || files.some((path) => RUNNER_CONFIG.test(path)) ||
    manifests.some((path) => BROWSER.test(readText(`${project.root}/${path}`) ?? ""));
  return !hasBrowser &&
    "uiProof is on, and this project has no Playwright, Cypress or browser MCP server, so an agent must bring a " +
      "browser of its own. Add one of them, or set uiProof.command.";
}
