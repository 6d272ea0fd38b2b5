import { messageOf, printable } from "../../../core/lib/text.ts";
import { VERSION } from "../../../core/lib/version.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { listNames, remove } from "../../../platform/os/files.ts";
import { hostEnvironment } from "../../../platform/os/host-environment.ts";
import { whileLocked } from "../../../platform/os/locks.ts";
import { runAttached } from "../../../platform/os/programs.ts";
import { withScratch } from "../../../platform/os/setup-files.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { print, printError, printJson } from "../../../platform/os/terminal.ts";
import { type Command, CommandError, UsageError } from "../../kit/command.ts";
import { type Build, intactBuild } from "../../setup/build.ts";
import { allHosts } from "../../setup/host.ts";
import { layoutOf } from "../../setup/layout.ts";
import { type Origin, ORIGIN_VARIABLE } from "../../setup/origin.ts";
import { readReceipt, saveReceipt } from "../../setup/receipt.ts";
import { activate, activeBuild, launcherDefaults } from "../../setup/runtime.ts";
import { warmCache } from "../../setup/warm.ts";
import { fetchInstaller, newerAt, originAt } from "./fetch.ts";

async function rollBack(machine: Machine): Promise<void> {
  const layout = layoutOf(machine);
  const receipt = readReceipt(machine);
  const name = listNames(layout.builds).find((each) => each === receipt.previous);
  const build = name === undefined ? undefined : await intactBuild(`${layout.builds}/${name}`);
  if (!build) throw new CommandError("there is no earlier version to go back to.");
  await warmCache(build, layout);
  await activate(build, machine, launcherDefaults(machine, await allHosts(machine), receipt), receipt);
  // What is running is no longer what was fetched.
  saveReceipt(machine, {
    ...receipt,
    origin: receipt.origin && { ...receipt.origin, commit: undefined, digest: undefined },
  });
  print(`Went back to ${build.name}. Run this again to undo that.`);
}

async function check(origin: Origin, machine: Machine, json: boolean): Promise<void> {
  // Another address may hold the very code that is running.
  const { commit, digest } = readReceipt(machine).origin ?? {};
  const available = await newerAt({ ...origin, commit, digest }, layoutOf(machine).downloads);
  const from = excerpt(origin.address, 300);
  if (json) {
    return printJson({ version: VERSION, from, upToDate: available === undefined, available: available ?? null });
  }
  print(
    available
      ? `${from} has ${printable(available)}. \`tlc update\` installs it.`
      : `tlc ${VERSION} is up to date with ${from}.`,
  );
}

/** The new version installs itself: it is staged, tried, and switched to by one rename. */
async function update(origin: Origin, before: Build | undefined, machine: Machine): Promise<number> {
  printError(`Fetching ${excerpt(origin.address, 300)}`);
  const wired = [...new Set(Object.values(readReceipt(machine).files).map(({ host }) => host))];
  const flags = [
    "--yes",
    ...before?.form === "bundle" ? ["--no-compile"] : [],
    ...wired.length > 0 ? ["--hosts", wired.join(",")] : [],
  ];
  // What a killed update left.
  remove(layoutOf(machine).downloads, { recursive: true });
  const code = await withScratch(layoutOf(machine).downloads, async (scratch) => {
    const fetched = await fetchInstaller(origin, scratch);
    // An update goes where the install went, whatever this shell's variables say.
    const places = launcherDefaults(machine, await allHosts(machine), readReceipt(machine));
    const env = { ...hostEnvironment(), ...places, [ORIGIN_VARIABLE]: JSON.stringify(fetched.origin) };
    return await runAttached([...fetched.argv, ...flags], { cwd: scratch, env });
  });
  const after = await activeBuild(machine);
  if (after?.name !== before?.name) print("", `Updated to ${after?.name}. \`tlc update --rollback\` goes back.`);
  else if (code === 0) print("", "It was up to date already.");
  else throw new CommandError("the update failed, and the old version is still in use.");
  return code;
}

export const command: Command = {
  summary: "Install the newest version from where this one came.",
  details: "Config and state stay. If anything fails, the old version stays in use. tlc never updates by itself.",
  flags: {
    check: { help: "Only say whether there is one." },
    rollback: { help: "Go back to the version before the last update." },
    from: { value: "address", help: "A release, a raw source URL, a git URL or a folder to use from now on." },
    json: { help: "With --check: print JSON." },
  },
  async run({ flags, machine }) {
    if (flags.check && flags.rollback) throw new UsageError("give --check or --rollback, not both.");
    if (flags.rollback) return whileLocked(layoutOf(machine).lock, () => rollBack(machine));
    const origin = flags.from ? await originAt(String(flags.from)) : readReceipt(machine).origin;
    if (!origin) throw new CommandError("tlc does not know where it was installed from. Say where with --from.");
    try {
      return flags.check
        ? await check(origin, machine, flags.json === true)
        : await update(origin, await activeBuild(machine), machine);
    } catch (error) {
      throw error instanceof CommandError
        ? error
        : new CommandError(`${excerpt(messageOf(error), 400)}. Nothing was changed; try again, or use --from.`);
    }
  },
};
