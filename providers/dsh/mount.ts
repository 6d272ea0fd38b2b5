// dsh finds no hooks by itself. Its bridge has to be mounted, by a row in the user's patch file that names ours.
import { dirname } from "../../core/lib/paths.ts";
import { messageOf } from "../../core/lib/text.ts";
import { type Activation, type SetupPort, timeoutSeconds } from "../shared/wiring.ts";

const BRIDGE = "@deepseek-ai/dsh-hooks-claude-code";
const BEGIN = "# tlc: begin. `tlc install` rewrites these rows, and `tlc uninstall` removes them.";
const END = "# tlc: end";
/** An empty list can hold no row after it, so it is set aside, to come back when ours go. */
const SET_ASIDE = "# tlc: set aside: ";

/**
 * The bridge runs hooks with whichever shell it is given. The agent's is sandboxed, where tlc could keep no state and
 * so could neither cap a loop nor record a decision. The group gives our hooks, and nothing else, a plain one.
 */
function rowsFor(hooksFile: string): string[] {
  return [
    BEGIN,
    "- insert:",
    "    - id: tlc",
    "      name: cordis:group",
    "      group: true",
    "      isolate:",
    "        shell: true",
    // Or this shell would compete with the agent's for the user's shell settings.
    "        settings: true",
    "      config:",
    "        - id: tlc-bash",
    '          name: "@deepseek-ai/dsh-bash-local"',
    "          disabled: !!js process.platform === 'win32'",
    `          config: { maxTimeoutMs: ${timeoutSeconds("stop") * 1000} }`,
    "        - id: tlc-pwsh",
    '          name: "@deepseek-ai/dsh-pwsh-local"',
    "          disabled: !!js process.platform !== 'win32'",
    `          config: { maxTimeoutMs: ${timeoutSeconds("stop") * 1000} }`,
    "        - id: tlc-hooks",
    `          name: "${BRIDGE}"`,
    "          config:",
    `            configPath: ${JSON.stringify(hooksFile)}`,
    END,
  ];
}

function isContent(line: string): boolean {
  return !/^\s*(#|$)/.test(line) && line.trimEnd() !== "---";
}

/** Splits the text round our rows. `head` is all of it when they are not there. */
function around(text: string): { head: string[]; tail: string[]; found: boolean; eol: string } {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text.split(eol);
  const [begin, end] = [lines.findIndex((line) => line.startsWith("# tlc: begin")), lines.indexOf(END)];
  if (begin < 0 && end < 0) return { head: lines, tail: [], found: false, eol };
  if (begin < 0 || end < begin) throw new Error("one of the comments round tlc's rows is gone. Remove those rows");
  return { head: lines.slice(0, begin), tail: lines.slice(end + 1), found: true, eol };
}

export function withRows(text: string, hooksFile: string): string {
  const { head, tail, found, eol } = around(text);
  if (found) return [...head, ...rowsFor(hooksFile), ...tail].join(eol);
  const content = head.map((line) => line.replace(/^\uFEFF/, "")).filter(isContent);
  const isEmptyList = content.length === 1 && /^\[ *\]\s*(#|$)/.test(content[0]!);
  const isBlockList = content.every((line, index) => (index === 0 ? /^-(\s|$)/ : /^(\s|-(\s|$))/).test(line));
  if (!isEmptyList && !isBlockList) throw new Error('it is not a YAML list with "- " at the margin. Write it as one');
  const kept = head.map((line) => isEmptyList && line === content[0] ? SET_ASIDE + line : line);
  // Before the last line break, so that taking the rows out gives back the same bytes.
  const ending = kept.at(-1) === "" ? kept.splice(-1) : [];
  return [...kept, ...rowsFor(hooksFile), ...ending].join(eol);
}

/** Undefined when nothing else is in the file. */
export function withoutRows(text: string): string | undefined {
  const { head, tail, found, eol } = around(text);
  if (!found) return text;
  const rest = [...head, ...tail];
  const isAside = (line: string): boolean => line.startsWith(SET_ASIDE);
  if (rest.some(isContent)) return rest.filter((line) => !isAside(line)).join(eol);
  if (rest.some(isAside)) return rest.map((line) => isAside(line) ? line.slice(SET_ASIDE.length) : line).join(eol);
  // dsh does not start on a file of comments alone.
  return rest.join("").trim() === "" ? undefined : `${rest.join(eol).trimEnd()}${eol}[]${eol}`;
}

function patchFile({ hooksFile }: SetupPort): string {
  return `${dirname(hooksFile)}/cordis.patch.yml`;
}

/** dsh does not start while a row names a plugin that it cannot find. */
function absentBridge(port: SetupPort): string | undefined {
  const home = dirname(port.hooksFile);
  const holds = (folder: string): boolean => port.read(`${folder}/node_modules/${BRIDGE}/package.json`) !== undefined;
  if ([`${home}/profiles`, home].some(holds)) return undefined;
  return `dsh is not yet protected: its hooks bridge, ${BRIDGE}, is not in ${home}/profiles/node_modules. ` +
    "Update dsh to 0.1.5 or later, start it once, then run `tlc install`.";
}

function edited<Text>(port: SetupPort, edit: (text: string) => Text): { before: string; after: Text } {
  try {
    const before = port.read(patchFile(port)) ?? "";
    return { before, after: edit(before) };
  } catch (error) {
    throw new Error(`${patchFile(port)} was left alone: ${messageOf(error)}, then run the command again.`);
  }
}

function rewrite(port: SetupPort, edit: (text: string) => string | undefined): void {
  const { before, after } = edited(port, edit);
  if (before !== after) port.write(patchFile(port), after);
}

/** A step that throws, as a promise that rejects. */
function promised<Value>(step: (port: SetupPort) => Value): (port: SetupPort) => Promise<Value> {
  return (port) => Promise.resolve(port).then(step);
}

export const mount: Activation = {
  apply: promised((port) => {
    const absent = absentBridge(port);
    rewrite(port, (text) => absent ? withoutRows(text) : withRows(text, port.hooksFile));
    if (absent) throw new Error(absent);
  }),
  missing: promised((port) => {
    const { before, after } = edited(port, (text) => withRows(text, port.hooksFile));
    const stale = `dsh is not yet protected: tlc's rows in ${
      patchFile(port)
    } are missing or changed. Run \`tlc install\`.`;
    const absent = absentBridge(port);
    if (absent) return { reason: absent, repairable: false };
    return before === after ? undefined : { reason: stale, repairable: true };
  }),
  revert: promised((port) => rewrite(port, withoutRows)),
};
