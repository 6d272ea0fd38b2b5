import { ACCEPTANCE_KEY } from "../../core/checks/task/task.ts";
import { printable } from "../../core/lib/text.ts";
import type { TrustRequest } from "../../core/policy/trust.ts";
import { paint, print } from "../../platform/os/terminal.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import { grantTrust, revokeTrust } from "../../platform/policy/trust-store.ts";
import { type Command, currentProject, requireOperator, YES_FLAG } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { writeSchema } from "../kit/policy-files.ts";

export function listRequests(requests: readonly TrustRequest[]): string[] {
  return requests.map(({ effect, key }) => `  - ${printable(effect)} ${paint("dim", `(${printable(key)})`)}`);
}

export const command: Command = {
  summary: "Review what this project's config would run or loosen, and let it.",
  details: "Until then the project can only tighten tlc. Trust is for these exact commands and values, in this\n" +
    "repository and its worktrees. A changed one needs it again.",
  flags: { ...YES_FLAG, revoke: { help: "Withdraw all trust from this project." } },
  run(invocation) {
    const { flags, machine } = invocation;
    const project = currentProject(invocation);
    const where = shortPath(project.root, machine);
    if (flags.revoke) {
      requireOperator(invocation);
      revokeTrust(project, machine);
      return print(`Nothing in the config in ${where} is trusted now.`);
    }
    const { waiting, trusted } = loadPolicy(project, machine);
    if (waiting.length === 0) {
      return print(
        trusted.length > 0
          ? `Everything in the config in ${where} is trusted already.`
          : `The config in ${where} names no commands and loosens nothing, so there is nothing to trust.`,
      );
    }
    const hasGates = waiting.some(({ gate }) => gate);
    print(`With your trust, the project in ${where}:`, ...listRequests(waiting));
    if (hasGates) print("A gate runs the repository's code with your permissions, whenever an agent ends a turn.");
    requireOperator(invocation, "Trust it?");
    grantTrust(waiting.map(({ digest }) => digest), project, machine);
    writeSchema(project);
    print(
      waiting.some(({ gate, key }) => gate && key !== ACCEPTANCE_KEY)
        ? "Trusted. `tlc gate run` tries the gates now."
        : "Trusted.",
    );
  },
};
