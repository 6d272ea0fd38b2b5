// What a session does not obey, and how the user is told of it.
import { ACCEPTANCE_KEY } from "../checks/task/task.ts";
import { isSwitchedOn } from "../config/gates.ts";
import { counted, listed } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import type { Policy } from "./policy.ts";

/** One notice, since one command settles all of it. */
export function waitingNotices({ waiting, config }: Policy): string[] {
  const keys = waiting.filter(({ gate }) => !gate).map(({ effect }) => excerpt(effect, 100));
  const { task = [], others = [] } = Object.groupBy(waiting, ({ key }) => key === ACCEPTANCE_KEY ? "task" : "others");
  const gates = others.flatMap(({ gate }) => gate && isSwitchedOn(gate, config) ? excerpt(gate.name, 60) : []);
  const effects = [
    gates.length > 0 && `the gates are not running (${listed(gates)})`,
    task.length > 0 && "the task cannot be finished, as its acceptance commands do not run",
    keys.length > 0 &&
    `tlc ignores ${counted(keys.length, "setting")} that would loosen it (the config ${listed(keys, 4)})`,
  ].filter((effect) => effect !== false);
  return effects.length === 0 ? [] : [
    `until you trust this project, ${effects.join(", and ")}. Run \`tlc trust\` in your own terminal to review it.`,
  ];
}

export function divergenceNotices(diverged: readonly string[] = []): string[] {
  return diverged.length === 0 ? [] : [
    `${listed(diverged)} changed during this session, and not through tlc. The session carries on with the policy ` +
    "that it started with. `tlc policy` shows the difference, and `tlc policy accept` adopts it.",
  ];
}
