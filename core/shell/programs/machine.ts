// Programs that stop the machine or wipe its disks.
import type { Call, Program, ProgramTable } from "../call.ts";
import { isKnown } from "../marks.ts";
import { runShellCode } from "./shells.ts";

const STOPS = "shuts down or restarts the machine";
const WIPES = "erases or repartitions a disk";

function when(what: string, applies: (call: Call) => boolean): Program {
  return (call) => {
    if (!call.invocation.dryRun && applies(call)) call.hazard("controls-machine", what);
  };
}

function subcommand(pattern: RegExp): (call: Call) => boolean {
  return (call) => pattern.test(call.options("H M t").operands.slice(0, 2).join(" "));
}

/** A disk image in a file is nobody's disk. */
function namesDevice({ args }: Call): boolean {
  return args.some((arg) => arg.startsWith("/dev/") || !isKnown(arg[0] ?? ""));
}

export const MACHINE: ProgramTable = {
  shutdown: when(STOPS, ({ args }) => !args.some((arg) => /^(-[ck]|--show|\/a)$/.test(arg))),
  "reboot halt poweroff": when(STOPS, () => true),
  "init telinit": when(STOPS, subcommand(/^[016]$/)),
  "systemctl loginctl launchctl": when(
    STOPS,
    subcommand(
      /^((soft-)?reboot|poweroff|halt|kexec|suspend|hibernate|emergency|rescue|isolate|start (reboot|poweroff|halt)\.target)\b/,
    ),
  ),
  pmset: when(STOPS, subcommand(/^sleepnow/)),
  osascript(call) {
    const code = [...call.args, call.stdin].join("\n");
    if (/"(System Events|Finder)" to (shut down|restart|log out)/.test(code)) call.hazard("controls-machine", STOPS);
    for (const [, script] of code.matchAll(/do (?:shell )?script "((?:\\.|[^"\\])*)"/g)) {
      runShellCode(call, script!.replace(/\\(.)/g, "$1"));
    }
  },
  kill: when(
    "kills every process, or the first",
    ({ args }) => (args.length > 1 && args.at(-1) === "-1") || (args.at(-1) === "1" && !/^-[0l]$/.test(args[0]!)),
  ),
  "pkill killall": when("kills every process of a user", (call) => {
    const options = call.with({ args: call.args.filter((arg) => !/^-([A-Z]{3,}|\d+)$/.test(arg)) })
      .options("u U euid uid user signal");
    return options.has("u U euid uid user") && options.operands.length === 0 && !options.has("P g s t F");
  }),
  killall5: when("kills every process", () => true),
  "mkfs mke2fs mkswap mkntfs mkdosfs newfs blkdiscard": when(
    WIPES,
    (call) => namesDevice(call) && !call.args.includes("-n"),
  ),
  wipefs: when(
    WIPES,
    (call) => namesDevice(call) && call.options().has("a o all offset") && !call.options().has("n no-act"),
  ),
  "fdisk sfdisk gdisk cfdisk sgdisk parted": when(
    WIPES,
    (call) => namesDevice(call) && !call.args.some((arg) => /^(-[lpdJ]|--list|--print|--dump|--json|print)$/.test(arg)),
  ),
  cryptsetup: when(WIPES, subcommand(/^(luksFormat|luksErase|erase)\b/)),
  nvme: when(WIPES, subcommand(/^(format|sanitize) /)),
  diskutil: when(WIPES, subcommand(/^(erase|zero|random|secureErase|partitionDisk|reformat|apfs (delete|erase))/i)),
  "lvremove vgremove pvremove": when(WIPES, () => true),
  "userdel deluser": when("removes a user account", () => true),
  crontab(call) {
    const options = call.options("u");
    // A table that is given in full cannot include the jobs that are there now.
    const replaces = !options.has("l e T n") && isKnown(call.contentOf(options.operands[0] ?? "-"));
    if (options.has("r") || replaces) call.delete("/var/spool/cron/crontabs", true);
  },
};
