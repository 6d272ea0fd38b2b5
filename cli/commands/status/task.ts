import { ACCEPTANCE_KEY } from "../../../core/checks/task/task.ts";
import type { Section } from "./section.ts";

export const task: Section = ({ resolved: { task, waiting } }) => {
  if (!task) return { data: null, lines: [] };
  const trusted = !waiting.some(({ key }) => key === ACCEPTANCE_KEY);
  const warnings = [trusted ? undefined : "its acceptance is not run: the commands need `tlc trust`."];
  return {
    data: { id: task.id, phase: task.phase, trusted },
    lines: [{ label: "task", text: `${task.id}, in its ${task.phase} phase`, warnings }],
  };
};
