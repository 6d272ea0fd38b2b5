// Standing text that is given through a host's own rules file.
import type { AgentHost } from "../session/ports.ts";
import type { Session } from "../session/session.ts";
import type { BlockName, Offer } from "./compose.ts";

export interface RulesFilePorts {
  /** This session's host, and the others that are installed. */
  hosts(): AgentHost[];
  /** Puts the text in the file's managed block. Returns where the file was saved, if someone had edited the block. */
  writeManaged(path: string, header: string, text: string): string | undefined;
}

export function rulesFileOf({ rulesFile }: AgentHost, root: string, name: BlockName): string | undefined {
  return rulesFile && `${root}/${rulesFile.folder}/harness-${name}.${rulesFile.extension}`;
}

export function goesInFile({ rulesFile, capabilities }: AgentHost, mode: Offer["file"]): boolean {
  return rulesFile !== undefined && (mode === "always" || (mode === "auto" && !capabilities.reliableContext));
}

/** An empty text takes the block out. False if the host has no such file, or it could not be written. */
export function writeRulesFile(
  session: Session,
  ports: RulesFilePorts,
  host: AgentHost,
  name: BlockName,
  text: string,
): boolean {
  const path = rulesFileOf(host, session.root, name);
  if (path === undefined) return false;
  return session.attempt(`write ${path}`, () => {
    const backup = ports.writeManaged(path, host.rulesFile!.header, text);
    if (backup) session.warn(`tlc's block in ${path} had been edited, and was put back. The edited file is ${backup}.`);
    return true;
  }) ?? false;
}

/** Brings the host's rules files up to date, and returns the offers that are left for the reply. */
export function writeRulesFiles(session: Session, ports: RulesFilePorts, offers: readonly Offer[]): Offer[] {
  return offers.filter(({ name, text, file, delivered }) => {
    if (!file) return true;
    const inFile = goesInFile(session.host, file);
    // The host has read its rules by now, so a file that is new reaches only the next session.
    const isNew = inFile && !session.world.files.kind(rulesFileOf(session.host, session.root, name)!);
    if (!writeRulesFile(session, ports, session.host, name, inFile ? text : "") || !inFile || isNew) return true;
    session.attempt(`note that the ${name} block was sent`, () => delivered?.());
    return false;
  });
}
