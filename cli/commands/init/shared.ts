// Hook entries that are committed with a project, for teammates and cloud agents. They name no path of this machine's.
import { isWithin } from "../../../core/lib/paths.ts";
import { messageOf, quoteWord } from "../../../core/lib/text.ts";
import { fitReply } from "../../../core/session/capabilities.ts";
import type { HandlerName } from "../../../core/session/event.ts";
import { realPath } from "../../../platform/os/files.ts";
import { readExactText, rewrite } from "../../../platform/os/setup-files.ts";
import type { Machine } from "../../../platform/os/system.ts";
import type { Project } from "../../../platform/session/project.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { hookArguments, SHARED_SUFFIX } from "../../../providers/shared/hook-command.ts";
import type { Provider } from "../../../providers/shared/provider.ts";
import type { HookCommands } from "../../../providers/shared/wiring.ts";
import type { Line } from "../../kit/report.ts";
import { backUp } from "../../setup/backup.ts";

const MISSING = "tlc: this project uses tlc, and it is not installed here, so nothing guards this session.";

/** Where tlc is missing, the agent goes on and its user is told. Some hosts would take a failed hook for a refusal. */
function sharedCommands(provider: Provider): HookCommands {
  const host = provider.name + SHARED_SUFFIX;
  const without = (handler: HandlerName): string =>
    provider.encode(
      fitReply({ notice: handler === "prompt-submit" ? MISSING : undefined }, handler, false, provider.capabilities),
      handler,
    );
  return {
    for: (handler) =>
      `PATH="$PATH:$HOME/.local/bin"; command -v tlc >/dev/null || { printf %s ${
        quoteWord(without(handler))
      }; exit 0; }; ` +
      `exec tlc ${hookArguments(host, handler)}`,
    isOurs: (command) => command.includes(`tlc hook ${host} `),
    optional: true,
  };
}

export async function shareHooks({ root }: Project, machine: Machine, dryRun: boolean): Promise<Line[]> {
  const lines: Line[] = [];
  for (const provider of PROVIDERS.filter(({ projectHooksFile }) => projectHooksFile)) {
    const [label, name] = [provider.title, provider.projectHooksFile!];
    const path = `${root}/${name}`;
    try {
      if (!isWithin(root, realPath(path))) throw new Error("it leads out of the project");
      const before = readExactText(path);
      const after = (await provider.wiring()).wiring.add(before ?? "", sharedCommands(provider));
      if (!dryRun && after !== before) {
        if (before !== undefined) backUp(path, provider.name, machine);
        rewrite(path, after);
      }
      lines.push({ label, text: `${after === before ? "already in" : dryRun ? "would write" : "wrote"} ${name}` });
    } catch (error) {
      lines.push({
        label,
        text: "not shared",
        problems: [`${name} was left alone: ${messageOf(error)}. Fix that, then run this again.`],
      });
    }
  }
  return lines;
}
