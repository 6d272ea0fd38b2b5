// A generated plugin, loaded as its host would load it, and the hook entries that it talks to.
import { quoteWord } from "../../core/lib/text.ts";
import { decode as omp } from "../../providers/omp/decode.ts";
import { decode as opencode } from "../../providers/opencode/decode.ts";
import { providerNamed } from "../../providers/registry.ts";

/** What a path may hold that would break a shell command, a JavaScript string or a replacement pattern. */
const AWKWARD = 'it\'s "a" `b` ${c} $& \\n */ \u2028 é\nexport d';

export function commandsAt(launcher) {
  return {
    for: (handler) => `${quoteWord(launcher)} ${handler}`,
    isOurs: (command) => command.startsWith(quoteWord(launcher)),
  };
}

/**
 * Imports the plugin with a shell script in place of tlc. The script gets the handler as `$1`, and `sent()` lists the
 * payloads so far. `edit` may change the plugin's text, to shorten its waits.
 */
export async function loadPlugin(box, host, script, edit = (text) => text) {
  const log = box.write(`${box.root}/sent.jsonl`, "");
  const launcher = box.write(`${box.root}/${AWKWARD}/tlc`, `#!/bin/sh\n{ cat; echo; } >> '${log}'\n${script}\n`);
  Deno.chmodSync(launcher, 0o755);
  const { wiring } = await providerNamed(host).wiring();
  const file = box.write(`${box.root}/${crypto.randomUUID()}.js`, edit(wiring.add("", commandsAt(launcher))));
  const sent = (handler) =>
    box.read(log).split("\n").filter(Boolean).map((line) => JSON.parse(line))
      .filter(({ hook_event_name }) => hook_event_name === handler);
  return { module: await import(`file://${file}`), sent, launcher };
}

/** The real before-tool hook's answer, as "verdict rule". The call is never run. */
export async function judged(box, host, tool_name, tool_input, fields = {}) {
  const payload = box.payload(host, "tool-before-shell", { tool_name, tool_input, ...fields });
  const { verdict, reason } = (await box.hook(host, payload, { handler: "tool-before" })).reply;
  return verdict && `${verdict} ${/rule=([\w:-]*\w)/.exec(reason)[1]}`;
}

const DECODERS = { omp, opencode };

export function decoded(box, host, sample, fields) {
  const payload = box.payload(host, sample, fields);
  const machine = { home: box.home, env: () => undefined };
  return DECODERS[host](payload, machine, { handler: payload.hook_event_name }).event;
}
