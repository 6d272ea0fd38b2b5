// Which calls of a browser tool look at a page.
import { asObject, asText } from "../../../lib/json.ts";
import type { ToolCall, ToolResult } from "../../../session/event.ts";
import { wordsIn } from "../../../shell/mcp/verbs.ts";
import { words } from "../../../shell/options.ts";

/** Playwright MCP and Cursor's browser, Chrome DevTools MCP, then Claude's preview. The name alone says what they are. */
const LOOKS = words(
  `browser_navigate browser_navigate_back browser_reload browser_snapshot browser_take_screenshot browser_screenshot
   browser_find browser_click browser_hover browser_drag browser_type browser_fill browser_fill_form browser_press_key
   browser_select_option browser_evaluate browser_run_code browser_run_code_unsafe browser_wait_for
   browser_verify_element_visible browser_verify_text_visible browser_verify_list_visible browser_verify_value
   navigate_page lighthouse_audit get_css_styles
   preview_screenshot preview_snapshot preview_inspect preview_click preview_fill preview_eval`,
);
/** Chrome DevTools MCP, then Claude in Chrome. Other servers have tools of these names. */
const BROWSERS_LOOKS = words(
  `new_page take_snapshot take_screenshot evaluate_script click hover drag fill fill_form wait_for
   navigate read_page get_page_text find computer javascript_tool`,
);
const BROWSER = /(^|_)(browser|chrome|chromium|devtools|playwright|puppeteer)_/;

/** Some hosts pass a tool's error on as a result. */
const ERROR = /^[^#]{0,80}### Error\b|"isError": ?true/;

/** Hosts join a server's name to its tool's in many ways, and one does not name the server after a call. */
export function looksAtPage({ action }: ToolCall): boolean {
  if (action.kind !== "mcp") return false;
  const name = `_${wordsIn(`${action.server} ${action.tool}`).join("_")}`;
  const isAmong = (tools: readonly string[]): boolean => tools.some((tool) => name.endsWith(`_${tool}`));
  if (action.server === "" && /^take_s(nap|creen)shot$/.test(action.tool)) return true;
  return isAmong(LOOKS) || (BROWSER.test(name) && isAmong(BROWSERS_LOOKS));
}

/** Of a browser, whether or not it looks. */
export function isBrowserTool(call: ToolCall): boolean {
  const { action } = call;
  return action.kind === "mcp" &&
    (looksAtPage(call) || BROWSER.test(wordsIn(`${action.server} ${action.tool}`).join("_")));
}

export function addressOf({ action }: ToolCall): string | undefined {
  const url = action.kind === "mcp" ? asText(action.input?.url) : undefined;
  return url === "back" || url === "forward" ? undefined : url;
}

export function isError({ output, body }: ToolResult): boolean {
  return asObject(body).isError === true || ERROR.test(output);
}
