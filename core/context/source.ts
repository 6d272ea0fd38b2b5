// What a source of text for the model is given, and what it offers.
import type { IndexStatus } from "../assist/code-graph.ts";
import type { ActiveTask } from "../checks/task/task.ts";
import type { Layer, ResolvedConfig } from "../config/layers.ts";
import type { Config } from "../config/schema.ts";
import type { Session } from "../session/session.ts";
import type { Offer } from "./compose.ts";
import type { LessonPolicy } from "./lessons/enforced.ts";
import type { LessonPorts } from "./lessons/shown.ts";
import type { Plan } from "./resume.ts";

export interface ContextPorts extends LessonPorts {
  /** Whether a file came with the repository. */
  isProjectFile(path: string | undefined): boolean;
  isInstalled(program: string): boolean;
  plans(): Plan[];
  /** The subjects of the three commits that end in this one. */
  lastCommits(head: string): string[];
  /** Empty where there is none. */
  skillHint(models: Config["models"], prompt: string): Promise<string>;
  /** Whether `tlc consult` has anyone to ask. */
  canConsult(models: Config["models"]): Promise<boolean>;
  /** Undefined outside a repository. */
  codeGraph(config: Config["codeGraph"]): { needs: string } | { status(): IndexStatus } | undefined;
  /** Undefined if it is still taken after that long. */
  lock(name: string, milliseconds: number): Promise<{ close(): void } | undefined>;
}

/** The part of the policy that says what the model is told. */
export interface ContextPolicy extends ResolvedConfig, LessonPolicy {
  contractFiles: Layer[];
  protocols: string[];
  task?: ActiveTask;
}

export interface ContextRequest {
  /** `compact` follows a compaction, which may have lost all that the model was told before. */
  kind: "new" | "resume" | "compact" | "prompt" | "subagent";
  session: Session;
  ports: ContextPorts;
  policy: ContextPolicy;
  /** The user's, when `kind` is `prompt`. */
  prompt?: string;
  /** What the same reply already holds. */
  offered?: readonly Offer[];
}

export type ContextSource = (request: ContextRequest) => Offer[] | Promise<Offer[]>;

export function isSessionStart({ kind }: ContextRequest): boolean {
  return kind === "new" || kind === "resume" || kind === "compact";
}
