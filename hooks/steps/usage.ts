import { newMeter } from "../../core/records/cost/meter.ts";
import { hasChanged, jsonLinesUnder } from "../../platform/os/growing-files.ts";
import type { AnyHook } from "../../core/session/session.ts";

/** Records the tokens used since the last look, and what they cost. */
export async function noteUsage(hook: AnyHook): Promise<void> {
  const { event, provider } = hook;
  const reported = event.kind === "stop" ? event.usage ?? [] : [];
  const path = event.transcript;
  const reader = path === undefined ? undefined : (await provider.transcript?.())?.transcript;
  const meter = hook.store("usage", newMeter);
  let paths: string[] = [];
  if (path !== undefined && reader?.usageIn) {
    const { bookmarks } = meter.read();
    const folder = reader.subagentFolder?.(path, event.session);
    paths = [path, ...folder ? jsonLinesUnder(folder) : []].filter((each) => hasChanged(each, bookmarks[each]));
  }
  if (reported.length === 0 && paths.length === 0) return;
  const { countUsage } = await import("../../core/records/cost/usage.ts");
  await countUsage(hook, meter, { reported, paths, usageIn: reader?.usageIn });
}
