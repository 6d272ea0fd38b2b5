// Standing text that is given through a host's own rules file.
import type { BlockName } from "./compose.ts";
import { syncManagedFile } from "../../platform/context/managed-files.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import type { AnyHook } from "../session/session.ts";
import type { Offer } from "./source.ts";

export function rulesFileOf(provider: Provider, root: string, name: BlockName): string | undefined {
  return provider.rulesFile && `${root}/${provider.rulesFile.folder}/harness-${name}.${provider.rulesFile.extension}`;
}

export function goesInFile({ rulesFile, capabilities }: Provider, mode: Offer["file"]): boolean {
  return rulesFile !== undefined && (mode === "always" || (mode === "auto" && !capabilities.reliableContext));
}

/** An empty text takes the block out. False if the host has no such file, or it could not be written. */
export function writeRulesFile(hook: AnyHook, provider: Provider, name: BlockName, text: string): boolean {
  const path = rulesFileOf(provider, hook.project.root, name);
  if (path === undefined) return false;
  return hook.attempt(`write ${path}`, () => {
    const backup = syncManagedFile(hook.project, path, provider.rulesFile!.header, text);
    if (backup) hook.warn(`tlc's block in ${path} had been edited, and was put back. The edited file is ${backup}.`);
    return true;
  }) ?? false;
}
