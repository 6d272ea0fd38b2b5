import { emptyProofLog, keepProofs, type Proof, PROOFS } from "../../core/checks/proofs.ts";
import { Store } from "../os/store.ts";
import type { Project } from "../session/project.ts";

export function saveProofs(project: Project, proofs: readonly Proof[], fault: (message: string) => void): void {
  if (proofs.length === 0) return;
  new Store(`${project.privateDir}/${PROOFS}.json`, emptyProofLog, fault).update((log) => keepProofs(log, proofs));
}
