import { Store } from "../os/store.ts";
import type { Project } from "../session/project.ts";

export interface ExportState {
  /** Follows the last record that the collector has answered for. Empty before the first. */
  cursor: string;
  /** How many records the collector has refused for good. */
  rejected: number;
  /** Set while the latest export has failed. */
  failure?: { at: number; message: string };
  /** A Retry-After that outlasted the export that got it. */
  throttled?: { address: string; until: number };
}

export function exportStore({ privateDir }: Project, onDamage?: (message: string) => void): Store<ExportState> {
  return new Store<ExportState>(`${privateDir}/export.json`, () => ({ cursor: "", rejected: 0 }), onDamage);
}
