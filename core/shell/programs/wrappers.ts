// Programs that run another command.
import { quoteWord } from "../../lib/text.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { FRESH, UNKNOWN } from "../marks.ts";
import { words } from "../options.ts";
import { withVariable } from "../state.ts";
import { isPackagedTool, programIn } from "./packages.ts";
import { runShellCode } from "./shells.ts";

interface Wrapper {
  /** Options that take a value. */
  valued?: string;
  /** How many operands of its own come before the command. */
  skips?: number;
  /** The option that names the command's directory. */
  chdir?: string;
  /** The option whose value is shell code. */
  code?: string;
  /** With these options it runs nothing. */
  inert?: string;
}

/** Runs a command that may start with `NAME=value` words. Whatever it changes stays in its own process. */
function runWithAssignments(call: Call, argv: readonly string[]): string {
  const start = argv.findIndex((word) => !/^\w+=/.test(word));
  if (start < 0) return UNKNOWN;
  const state = argv.slice(0, start).reduce((before, word) => {
    const equals = word.indexOf("=");
    return withVariable(before, word.slice(0, equals), [word.slice(equals + 1)], true);
  }, call.state);
  return call.with({ state }).run(argv.slice(start)).output;
}

function wrapper({ valued = "", skips = 0, chdir = "", code = "", inert = "" }: Wrapper = {}): Program {
  return (call) => {
    const options = call.options(`${valued} ${chdir} ${code}`, { stopAtOperand: true });
    if (options.has(`help version ${inert}`)) return;
    const inner = call.in(options.value(chdir));
    const argv = options.operands.slice(skips);
    const script = options.value(code) ?? (code && argv[0] === "-c" ? argv[1] : undefined);
    if (script !== undefined) return runShellCode(inner, script);
    return runWithAssignments(inner, argv[0] === "--" ? argv.slice(1) : argv);
  };
}

const env: Program = (call) => {
  const options = call.options("a u C P S argv0 unset chdir split-string", { stopAtOperand: true });
  const argv = [
    ...words(options.value("S split-string") ?? ""),
    ...options.operands.filter((word, index) => index > 0 || word !== "-"),
  ];
  if (argv.every((word) => /^\w+=/.test(word) || word === UNKNOWN)) return call.run(["printenv"]).output;
  return runWithAssignments(call.in(options.value("C chdir")), argv);
};

const sudo: Program = (call) => {
  const valued = "u g p h C r t T U user group prompt";
  const options = call.options(`${valued} D chdir`, { stopAtOperand: true });
  if (options.operands.length === 0 && options.has("s i shell login")) return call.run(["sh"]).output;
  return wrapper({ valued, chdir: "D chdir", inert: "l v list" })(call);
};

const packageRunner: Program = (call) => {
  const options = call.options("p c w package call workspace from with", { stopAtOperand: true });
  const script = options.value("c call");
  if (script !== undefined) return runShellCode(call, script);
  const [spec, ...args] = options.operands;
  if (spec === undefined) return;
  return call.run([programIn(spec), ...args[0] === "--" ? args.slice(1) : args]).output;
};

/** A package manager or environment tool: some of its subcommands run a command. */
function manager(runners: string, { valued = "", chdir = "" }: Wrapper = {}, runsBinaries = false): Program {
  return (call) => {
    const options = call.options(`${valued} ${chdir}`, { stopAtOperand: true });
    const [subcommand = "", ...args] = options.operands;
    const inner = call.in(options.value(chdir));
    if (subcommand === "unpublish" && !call.invocation.dryRun) {
      return call.destroys("removes a published package");
    }
    if (words(runners).includes(subcommand)) {
      const rest = inner.with({ args }).options(`p ${valued}`, { stopAtOperand: true }).operands;
      if (call.name === "uv" && /^-$|\.py$/.test(rest[0] ?? "")) return inner.run(["python", ...rest]).output;
      return packageRunner(inner.with({ args: args[0] === "-c" ? args : rest }));
    }
    if (subcommand === "version" && args.includes("--no-commit-hooks")) {
      return call.hazard("skips-checks", "skips the repository's hooks");
    }
    if (subcommand === "pack" && !args.includes("--json")) return `${FRESH}.tgz\n`;
    if (!runsBinaries) return;
    const argv = options.operands.slice(subcommand === "run" ? 1 : subcommand === "workspace" ? 2 : 0);
    if (isPackagedTool(argv[0] ?? "")) return inner.run(argv).output;
  };
}

/** For tools whose own arguments end at `--`. */
const afterDashes: Program = (call) => {
  const dashes = call.args.indexOf("--");
  if (dashes >= 0) return runWithAssignments(call, call.args.slice(dashes + 1));
};

export const WRAPPERS: ProgramTable = {
  "env genv": env,
  "sudo doas pkexec run0 gsudo": sudo,
  command(call) {
    const options = call.options("", { stopAtOperand: true });
    return call.run(options.has("v V") ? ["which", ...options.operands] : options.operands);
  },
  builtin: (call) => call.run(call.args),
  "exec nohup setsid unbuffer chronic busybox toybox corepack noglob nocorrect - cross-env shx fakeroot xvfb-run winpty":
    wrapper({
      valued: "a",
    }),
  caffeinate: wrapper({ valued: "t w" }),
  "eatmydata torsocks proxychains proxychains4 dbus-run-session setpriv prlimit numactl valgrind rlwrap ifne": wrapper({
    valued: "f",
  }),
  "firejail sandbox-exec taskpolicy": wrapper({ valued: "f n p D c" }),
  "systemd-run systemd-inhibit unshare nsenter": wrapper({ valued: "p u E t unit property setenv target" }),
  "gosu su-exec setuidgid faketime repeat": wrapper({ skips: 1 }),
  sem: wrapper({ valued: "j id jobs" }),
  chroot: (call) => call.args[0] === "/" ? call.run(call.args.slice(1)).output : undefined,
  sg: (call) => runShellCode(call, call.args.slice(call.args[1] === "-c" ? 2 : 1).join(" ")),
  "at batch": (call) => runShellCode(call, call.stdin ?? UNKNOWN),
  nodemon: (call) => runShellCode(call, call.options("x exec").value("x exec") ?? UNKNOWN),
  watchexec(call) {
    const options = call.options("e w i f d exts watch ignore filter debounce", { stopAtOperand: true });
    return call.args.includes("--") ? afterDashes(call) : runShellCode(call, options.operands.join(" "));
  },
  "asdf rbenv pyenv nodenv": manager("exec"),
  "devbox volta": manager("run", { valued: "c config node" }),
  entr: wrapper({ code: "s" }),
  "xcrun arch screen"(call) {
    const valued = call.name === "screen" ? "S dmS c" : "sdk toolchain arch e d";
    const options = call.options(valued, { stopAtOperand: true, singleDash: true });
    if (!options.has("f find X r")) return call.run(options.operands).output;
  },
  hyperfine(call) {
    const options = call.options("w r m M n p s c warmup runs min-runs max-runs prepare setup cleanup export-json");
    for (const code of [...options.values("p s c prepare setup cleanup"), ...options.operands]) {
      runShellCode(call, code);
    }
  },
  wsl(call) {
    const options = call.options("d u distribution user cd shell-type", { stopAtOperand: true });
    if (options.has("unregister")) return call.hazard("controls-machine", "deletes a Linux distribution and its files");
    const inner = call.in(options.value("cd"));
    const argv = options.operands;
    if (options.has("e exec")) return inner.run(argv).output;
    return runShellCode(
      inner,
      argv.map((word) => argv.length > 1 && /\s/.test(word) ? quoteWord(word) : word).join(" "),
    );
  },
  "time gtime": wrapper({ valued: "f o format output" }),
  "timeout gtimeout": wrapper({ valued: "s k signal kill-after", skips: 1 }),
  "nice gnice ionice stdbuf gstdbuf": wrapper({ valued: "n c i o e adjustment" }),
  sshpass: wrapper({ valued: "p f d P" }),
  "strace ltrace": wrapper({ valued: "e o p s" }),
  "taskset chrt": wrapper({ skips: 1 }),
  flock: wrapper({ valued: "w E timeout", skips: 1, code: "c command" }),
  "su runuser script"(call) {
    const script = call.options("c s u g command").value("c command");
    if (script !== undefined) return runShellCode(call, script);
    // On macOS the command follows the file to record in.
    if (call.name === "script") return call.run(call.options("t", { stopAtOperand: true }).operands.slice(1)).output;
    return call.name === "su" && !call.args.includes("--") ? call.run(["sh"]).output : afterDashes(call);
  },
  concurrently(call) {
    for (const code of call.options("n c p s m names prefix prefix-colors success").operands) runShellCode(call, code);
  },
  tmux(call) {
    const [subcommand = "", ...args] = call.options("L S f", { stopAtOperand: true }).operands;
    if (/^send(-keys)?$/.test(subcommand) && /^(Enter|C-m)$/.test(args.at(-1) ?? "")) {
      return runShellCode(
        call,
        call.with({ args: args.slice(0, -1) }).options("t N", { stopAtOperand: true }).operands.join(""),
      );
    }
    if (!/^(new|neww|new-session|new-window|splitw|split-window)$/.test(subcommand)) return;
    const options = call.with({ args }).options("c e F n s t x y l", { stopAtOperand: true });
    const inner = call.in(options.value("c"));
    if (options.operands.length === 1) runShellCode(inner, options.operands[0]!);
    else inner.run(options.operands);
  },
  nix(call) {
    const at = call.args.findIndex((arg) => arg === "-c" || arg === "--command");
    if (at >= 0) return call.run(call.args.slice(at + 1)).output;
  },
  "nix-shell": (call) => runShellCode(call, call.options("run command").value("run command") ?? UNKNOWN),
  direnv: (call) => call.args[0] === "exec" ? call.run(call.args.slice(2)).output : undefined,
  "watch viddy"(call) {
    const options = call.options("n q interval equexit", { stopAtOperand: true, attached: "d" });
    return options.has("x exec") ? call.run(options.operands).output : runShellCode(call, options.operands.join(" "));
  },
  "npx pnpx bunx uvx": packageRunner,
  npm: manager("exec x", { valued: "w workspace", chdir: "C prefix" }),
  "pnpm yarn": manager("exec dlx", { valued: "F filter", chdir: "C dir cwd" }, true),
  "uv poetry pipenv pdm hatch rye pipx conda mamba micromamba pixi": manager("run", {
    valued: "n name with with-requirements package project python group extra env-file",
    chdir: "directory",
  }),
  java(call) {
    const [jar = "", ...args] = call.args.slice(call.args.indexOf("-jar") + 1);
    const [, tool] = /(?:^|\/)(bfg|flyway|liquibase)[\w.-]{0,40}\.jar$/.exec(jar) ?? [];
    if (tool) call.run([tool, ...args]);
  },
  bundle: manager("exec"),
  "dotenv dotenvx mise aws-vault op doppler infisical fnm": afterDashes,
};
