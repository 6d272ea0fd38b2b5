// What a session does not obey, and how the user is told of it.
import { ACCEPTANCE_KEY } from "../checks/task/task.ts";
import { isSwitchedOn } from "../config/gates.ts";
import { counted, listed } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import type { Policy } from "./policy.ts";

export function waitingNotices({ waiting, config }: Policy): string[] {
  const review = "Review them with `tlc trust` in your own terminal.";
  const keys = waiting.filter(({ gate }) => !gate).map(({ effect }) => excerpt(effect, 100));
  const { task = [], others = [] } = Object.groupBy(waiting, ({ key }) => key === ACCEPTANCE_KEY ? "task" : "others");
  const gates = others.flatMap(({ gate }) => gate && isSwitchedOn(gate, config) ? excerpt(gate.name, 60) : []);
  return [
    keys.length > 0 &&
    `this project's config would loosen tlc, so ${counted(keys.length, "setting")} in it ${
      keys.length === 1 ? "waits" : "wait"
    } for your trust: it ${listed(keys, 4)}. Run \`tlc trust\` in your own terminal to see and accept that.`,
    gates.length > 0 &&
    `the gates are not running (${listed(gates)}): they come from this project's config, ` +
      `and you have not trusted those commands. ${review}`,
    task.length > 0 &&
    `the task cannot be finished until you trust its acceptance commands. ${review}`,
  ].filter((notice) => notice !== false);
}

export function divergenceNotices(diverged: readonly string[] = []): string[] {
  return diverged.length === 0 ? [] : [
    `${listed(diverged)} changed during this session, and not through tlc. The session carries on with the policy ` +
    "that it started with. `tlc policy` shows the difference, and `tlc policy accept` adopts it.",
  ];
}
