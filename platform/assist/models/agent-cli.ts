// Asking an installed agent CLI, in a directory that holds nothing of the user's.
import { fail } from "../../../core/assist/models/failure.ts";
import type { CliMember } from "../../../core/assist/models/members.ts";
import type { Answer } from "../../../core/assist/models/replies.ts";
import { dirname } from "../../../core/lib/paths.ts";
import { makeDirectory, readText, remove, writeAtomic } from "../../os/files.ts";
import { runGateProcess } from "../../os/process-group.ts";
import { makeScratch } from "../../os/setup-files.ts";
import { IS_WINDOWS } from "../../os/system.ts";

export async function askCli(
  { cli, program }: CliMember,
  prompt: string,
  seconds: number,
  variables: Record<string, string>,
): Promise<Answer> {
  const scratch = makeScratch("tlc-ask-");
  const cwd = `${scratch}/empty`;
  // Run as a gate is, so that nothing that it starts outlives it. Files stand in for its streams.
  const run = async (args: readonly string[]): Promise<Answer> => {
    const streams = "<../prompt >../answer";
    const command = IS_WINDOWS
      ? `${[program, ...args].map((word) => `"${word.replaceAll('"', '""')}"`).join(" ")} ${streams}`
      : ["/bin/sh", "-c", `exec "$@" ${streams}`, "sh", program, ...args];
    const all = { ...variables, ...cli.variables, PWD: cwd };
    const { exitCode, output } = await runGateProcess({ command, cwd, seconds, variables: all });
    if (exitCode === undefined) return fail("timeout", `no answer in ${seconds} seconds`);
    const text = readText(`${scratch}/answer`)?.trim() ?? "";
    if (exitCode === 0) return text ? { text } : fail("empty", "it printed nothing");
    return fail("cli-exit", `exit code ${exitCode}, ${(text || output.trim() || "no message").split("\n").at(-1)}`);
  };
  try {
    makeDirectory(cwd);
    for (const [path, content] of Object.entries({ ...cli.files, "../prompt": prompt })) {
      makeDirectory(dirname(`${cwd}/${path}`));
      writeAtomic(`${cwd}/${path}`, content);
    }
    if (!cli.servers) return await run(cli.args);
    const listing = await run(cli.servers.list);
    return "failure" in listing ? listing : await run([...cli.args, ...cli.servers.off(listing.text)]);
  } finally {
    remove(scratch, { recursive: true });
  }
}
