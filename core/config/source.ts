/** One of the operator's files, as it was read. */
export interface Source {
  kind: "config" | "rule" | "contract" | "task";
  /** Its path. */
  name: string;
  text: string;
  /** It is in the project, so a stranger may have written it. */
  repository?: boolean;
  /** Why it could not be read. */
  fault?: string;
}
