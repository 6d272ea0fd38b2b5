import { clip, counted, printable } from "../../core/lib/text.ts";
import { localTime } from "../../core/lib/time.ts";
import { type Attestation, GENESIS, type Verification } from "../../core/records/attest/chain.ts";
import { IDLE_HOURS } from "../../core/records/attest/sessions.ts";
import { kindOf } from "../../platform/os/files.ts";
import { paint, print, printJson } from "../../platform/os/terminal.ts";
import { attestFinished, chainFile, verifyChain } from "../../platform/records/attestations.ts";
import { signalFiles } from "../../platform/records/record-reader.ts";
import { type Command, countArgument, currentProject, JSON_FLAG } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { columns } from "../kit/table.ts";

const HEADING = ["#", "last seen", "host", "session", "policy", "refused or asked", "checks", ""];

function cells(record: Attestation): string[] {
  const { seq, lastSeenAt, provider, session, policyFingerprint, decisionsByRule, gates } = record;
  return [
    String(seq),
    localTime(lastSeenAt),
    provider,
    clip(session, 14),
    policyFingerprint?.slice(0, 12) ?? "unknown",
    String(Object.values(decisionsByRule).reduce((sum, count) => sum + count, 0)),
    `${gates.pass} passed, ${gates.fail} failed${gates.skipped ? `, ${gates.skipped} skipped` : ""}`,
    [record.policyDiverged && "policy diverged", record.ended === "idle" && "went idle"].filter(Boolean).join(", "),
  ].map(printable);
}

function verdict({ verified, head, broken }: Verification, file: string): string {
  if (broken) {
    const session = broken.session === null ? "" : `, session ${printable(clip(broken.session, 64))}`;
    return `${paint("red", "broken")} at record ${broken.record} (line ${broken.line}${session}): ${broken.reason}.\n` +
      `Nothing from there on can be relied on. Restore ${file} from a copy, or move it and attested.json beside it ` +
      "away to start a new chain.";
  }
  if (verified === 0) return "No session has been attested here yet.";
  return `${paint("green", "intact")}: ${counted(verified, "record")} in ${file}\nhead ${printable(head.self)}`;
}

export const command: Command = {
  summary: "Check that nobody has altered the record of this project's sessions.",
  usage: "[n]",
  details: "Each entry holds a hash of the one before. Shows the last ten, or n. Exits 1 if that chain is broken.\n" +
    `A session is attested when it ends, or after ${IDLE_HOURS} idle hours.`,
  flags: JSON_FLAG,
  maxArgs: 1,
  async run(invocation) {
    const project = currentProject(invocation);
    const show = countArgument(invocation.args[0], 10);
    const used = [project.privateDir, ...signalFiles(project)].some(kindOf);
    const open = used ? await attestFinished(project) : [];
    const result: Verification = used ? await verifyChain(project, show) : { verified: 0, latest: [], head: GENESIS };
    const { verified, latest, head, broken = null } = result;
    const file = chainFile(project);
    if (invocation.flags.json) {
      printJson({ project: project.root, file, ok: !broken, verified, head, broken, records: latest, open });
    } else {
      print([
        ...latest.length > 0 ? [...columns([HEADING, ...latest.map(cells)], ""), ""] : [],
        verdict(result, shortPath(file, invocation.machine)),
        ...open.length > 0 ? [`${counted(open.length, "session")} still open, and not yet attested.`] : [],
      ].join("\n"));
    }
    return broken ? 1 : 0;
  },
};
