import { counted } from "../../../core/lib/text.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { MAX_SIGNAL_MEGABYTES, prune } from "../../../platform/records/retention.ts";
import { CommandError, currentProject, type Invocation, requireOperator } from "../../kit/command.ts";

export async function pruneNow(invocation: Invocation): Promise<void> {
  const { machine, flags } = invocation;
  const project = currentProject(invocation);
  requireOperator(invocation);
  const pruned = await prune(project, machine, loadPolicy(project, machine), true);
  const { retentionDays, records, attestations, files, unexported } = pruned;
  if (flags.json) printJson({ project: project.root, ...pruned });
  else {
    print(
      `Removed ${counted(records, "record")}, ${counted(attestations, "attestation")} and ${counted(files, "file")}.` +
        (retentionDays === undefined ? "" : ` Records are kept for ${counted(retentionDays, "day")}.`),
      ...unexported > 0 ? [`${unexported} had not been exported: the record was over ${MAX_SIGNAL_MEGABYTES} MB.`] : [],
    );
  }
  if (retentionDays !== undefined) return;
  throw new CommandError("obs.retentionDays cannot be read, so no record here went for its age. See `tlc status`.");
}
