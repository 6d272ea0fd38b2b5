import { claude } from "./claude/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { dsh } from "./dsh/index.ts";
import { gemini } from "./gemini/index.ts";
import { omp } from "./omp/index.ts";
import { opencode } from "./opencode/index.ts";
import type { Provider } from "./shared/provider.ts";

export const PROVIDERS: readonly Provider[] = [claude, cursor, codex, gemini, copilot, opencode, omp, dsh];

export function providerNamed(name: string): Provider | undefined {
  return PROVIDERS.find((provider) => provider.name === name);
}
