// The part of the after-call pipeline that only the ui-proof rail needs.
import { BROWSER_CHECKS, emptyBrowserLog, keepBrowserCheck } from "../checks/evidence/browser/log.ts";
import { type BrowserObservation, observeCommand, observeTool } from "../checks/evidence/browser/observe.ts";
import { whyNotTheApp } from "../checks/evidence/browser/page.ts";
import { namedCheck } from "../checks/evidence/named.ts";
import { gatesOf } from "../config/gates.ts";
import type { Config } from "../config/schema.ts";
import type { SessionAt } from "../session/session.ts";
import { commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { captureTree, type WorkTreePort } from "../undo/work-tree.ts";

type AfterCall = SessionAt<"tool-after" | "tool-failure">;

async function observeCall(
  { event: { kind, call, result }, root, world }: AfterCall,
  config: Config,
  analysis: Analysis,
): Promise<BrowserObservation | undefined> {
  if (call.action.kind !== "shell") return observeTool(call, result, kind === "tool-failure", config);
  const read = await commandReader(world);
  const gate = gatesOf(config).find(({ kind }) => kind === "ui");
  return observeCommand(analysis, result, root, gate && namedCheck(gate, root, read), read);
}

export async function noteBrowserCheck(
  session: AfterCall,
  ports: WorkTreePort,
  config: Config,
  analysis: Analysis,
  at: number,
): Promise<void> {
  const { check, isLook, page } = await observeCall(session, config, analysis) ?? {};
  // A screenshot does not say which page it is of.
  const lastPage = session.own("browser-page", () => ({ flaw: "" }));
  if (page !== undefined) lastPage.update((last) => last.flaw = whyNotTheApp(page, config.uiProof.extraHosts) ?? "");
  if (!check) return;
  const flaw = isLook && check.result === "passed" && lastPage.read().flaw;
  const seen = session.storable(flaw ? { ...check, result: "unknown" as const, why: flaw } : check);
  const tree = seen.result === "passed" ? await captureTree(session, await ports.workTree(session)) : undefined;
  session.shared(BROWSER_CHECKS, emptyBrowserLog).update((log) =>
    keepBrowserCheck(log, { ...seen, at, tree: tree ?? "", session: session.key })
  );
}
