import { resolve } from "../../core/lib/paths.ts";
import type { HostEnvironment } from "../shared/provider.ts";

export function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, env("CLAUDE_CONFIG_DIR") || ".claude");
}

export function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/settings.json`;
}
