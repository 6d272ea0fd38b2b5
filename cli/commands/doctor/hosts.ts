import { attempt } from "../../../core/lib/attempt.ts";
import { counted } from "../../../core/lib/text.ts";
import { worldFor } from "../../../platform/session/world.ts";
import { reviewerFile } from "../../setup/reviewer.ts";
import { activeBuild } from "../../setup/runtime.ts";
import { hostStatus, STATES } from "../status/hosts.ts";
import type { Check, Row } from "./check.ts";
import { type Timing, tryHooks } from "./try-hooks.ts";

function timesOf(timings: readonly Timing[]): string {
  const [slowest] = timings.toSorted((a, b) => b.ms - a.ms);
  const call = timings.find(({ handler }) => handler === "tool-before");
  const before = call ? `${call.ms} ms before a call, ` : "";
  return `${counted(timings.length, "hook")} answered: ${before}${slowest!.ms} ms at most (${slowest!.handler})`;
}

export const hosts: Check = async (context) => {
  const { machine } = context;
  if (context.hosts.length === 0) {
    const problem = "nothing is protected. Start a host once, then run `tlc install`.";
    return [{ label: "hosts", text: "none found", problems: [problem] }];
  }
  const canStart = await activeBuild(machine) !== undefined;
  const { whyNoReviewer } = await import("../../../core/context/reviewer/impostors.ts");
  const { root } = context.project;
  const world = worldFor([root], machine);
  const rows: Row[] = [];
  for (const host of context.hosts) {
    const { state, problems, warnings, caveats, repairable } = await hostStatus(host, context, canStart);
    const { timings, failures } = state === "wired" ? await tryHooks(host, machine) : { timings: [], failures: [] };
    const works = state === "wired" && failures.length === 0;
    const { provider } = host;
    const hasReviewer = state === "wired" && provider.agents !== undefined;
    const obstacle = hasReviewer ? whyNoReviewer(provider, world, root) : undefined;
    const isStale = hasReviewer && /absent|altered/.test(attempt(() => reviewerFile(provider, machine)?.state) ?? "");
    rows.push({
      label: host.provider.title,
      text: works
        ? `${warnings.length > 0 ? "may not be " : ""}protected; ${timesOf(timings)}`
        : state === "wired"
        ? "not protected: its hooks fail"
        : STATES[state],
      notes: caveats,
      warnings: [...warnings, ...obstacle ? [`no review can be had: ${obstacle}.`] : []],
      problems: [...problems, ...failures.map((failure) => `${failure}. Run \`tlc doctor --fix\`.`)],
      fixable: repairable || isStale || failures.length > 0,
      always: true,
      data: { host: host.provider.name, state, timings },
    });
  }
  return rows;
};
