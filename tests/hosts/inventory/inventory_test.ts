// A host's next version may bring a tool or an event that acts. This fails until it is judged, or named as harmless.
import { assert, assertEquals } from "@std/assert";
import { providerNamed } from "../../../providers/registry.ts";
import { REPO } from "../../support/hermetic.ts";
import { assertConfined } from "../rig/namespace.ts";
import { HostSandbox } from "../rig/session.ts";
import { INVENTORIES } from "./hosts.ts";

/** It brings out the acting side of each tool that has several. With no `command`, an unknown tool stays unknown. */
const INPUT = { output_mode: "content", op: "start", action: "remove", discard_changes: true };

function namesOf(tools = []) {
  return tools.flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.tools;
    return inner ? namesOf(inner) : (tool.function ?? tool.custom ?? tool).name ?? tool.type;
  });
}

/** A known tool is read as an action, or found to lack a field that it needs. */
async function judgeOf(provider) {
  const [{ decode }, { wiring }] = [await provider.decoder(), await provider.wiring()];
  const { payload } = wiring.probe("ls", "/app");
  const via = { handler: "tool-before", borrowed: false, linesOf: () => [] };
  return (tool_name) => {
    const decoded = decode({ ...payload, tool_name, tool_input: INPUT }, { home: "/home", env: () => undefined }, via);
    return "fault" in decoded || decoded.event.call.action.kind !== "other";
  };
}

async function knownEvents({ name }, { heardIn, quiet = [] }) {
  if (heardIn) return [...heardIn(Deno.readTextFileSync(`${REPO}/providers/${name}/plugin.js`)), ...quiet];
  const { SUBSCRIPTIONS, UNHEARD = [] } = await import(`../../../providers/${name}/events.ts`);
  return [...SUBSCRIPTIONS.map(({ event }) => event), ...UNHEARD, ...quiet];
}

for (const [name, inventory] of Object.entries(INVENTORIES)) {
  Deno.test(`${name}: each tool and event of the real host is judged, or named as needing none`, async () => {
    assertConfined();
    const { hookNames = {}, harmless, unguarded = [], moreTools } = inventory;
    using box = new HostSandbox();
    box.host = (await import(`../${name}/host.ts`))[name];
    await box.repository();
    await box.host.prepare?.(box);
    const run = await box.play([{ text: "Done." }]);
    const tools = [...run.requests.flatMap((request) => namesOf(request.tools)), ...moreTools?.(run) ?? []];
    const events = await inventory.events(box, JSON.parse(Deno.env.get("TLC_TEST_HOSTS")));
    assert(tools.length > 5 && events.length > 5, "the lists were not found");

    const provider = providerNamed(name);
    const [isJudged, known] = [await judgeOf(provider), await knownEvents(provider, inventory)];
    assert(!isJudged("never_heard_of"));
    const named = [...Object.values(harmless).flat(), ...unguarded];
    assertEquals({
      tools: tools.filter((tool) => !named.includes(tool) && !isJudged(hookNames[tool] ?? tool)),
      events: events.filter((event) => !known.includes(event)),
    }, { tools: [], events: [] });
  });
}
