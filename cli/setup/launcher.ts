// The text of the launcher. It runs before every tool call, so there it starts no process but the hook.
import { quoteWord } from "../../core/lib/text.ts";
import { HANDLERS } from "../../core/session/event.ts";
import { OUTER_PREFIX } from "../../platform/os/host-environment.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { batchFile, batchPath } from "./batch.ts";
import { type Build, CLI_BUNDLE, programIn } from "./build.ts";
import { CACHE, HOOKS_CACHE } from "./layout.ts";
import { BROKEN_RUNTIME, BROKEN_SPARE, failureCode } from "./repair.ts";

const NOTICE = "Written by `tlc install`, which will overwrite any change. Build:";

function runFlags(v8Flags: readonly string[]): string[] {
  const shared = [
    // The code cache holds only what was compiled before the script ran, so compile every function then.
    "--no-lazy",
    // Worker threads, rehashing and remapping builtins all cost more than they save in a process this short.
    ...["--single-threaded", "--no-rehash-snapshot", "--no-short-builtin-calls"],
  ];
  // Nothing of the project's, and nothing from the network.
  const isolated = ["--no-config", "--no-lock", "--no-npm", "--no-remote"];
  return ["run", "-A", "-q", ...isolated, `--v8-flags=${[...shared, ...v8Flags].join(",")}`];
}

/** A small heap cuts the memory of a long replay. */
export const RUN_FLAGS: string[] = runFlags(["--optimize-for-size"]);

/** Most of a hook's functions and regular expressions run a few times, which does not repay compiling them. */
export const HOOK_FLAGS: string[] = runFlags([
  "--no-sparkplug",
  // Room for an ordinary call to end before the first collection.
  "--min-semi-space-size=4",
  "--regexp-tier-up-ticks=100",
  "--no-regexp-peephole-optimization",
]);

/** A binary has one set of flags, and is mostly run as a hook. */
export const HOOK_V8_FLAGS: string = HOOK_FLAGS.at(-1)!;

export const DENO_SETTINGS = {
  DENO_NO_UPDATE_CHECK: "1",
  DENO_NO_PACKAGE_JSON: "1",
  DENO_DISABLE_NODE_SHIM: "1",
  // Loading a script makes several large copies. With this, glibc reuses their pages instead of faulting in new ones.
  GLIBC_TUNABLES: "glibc.malloc.mmap_threshold=8388608:glibc.malloc.trim_threshold=67108864",
};

/** Meant for the user's own programs. They would load code into a hook, or make it write files or open sockets. */
const CLEARED = [
  "NODE_OPTIONS",
  "DENO_COMPAT",
  "DENO_V8_FLAGS",
  "DENO_COVERAGE_DIR",
  "DENO_AUDIT_PERMISSIONS",
  "OTEL_DENO",
];

export interface LauncherSpec {
  build: Pick<Build, "name" | "form">;
  directory: string;
  /** The size of the build's program and scripts together. */
  bytes: number;
  /** The launcher that takes over commands while this build is damaged. */
  spare?: string;
  /** What the install was made with, for a host that does not pass these variables on. */
  defaults: Record<string, string>;
}

function changedVariables({ defaults }: LauncherSpec): string[] {
  return [...Object.keys(defaults), ...Object.keys(DENO_SETTINGS), "DENO_DIR", ...CLEARED];
}

/** Some hosts show nothing of a failed hook's stderr, so at each end of a turn the line goes as a notice. */
function noticeCases(): string[] {
  return PROVIDERS.flatMap(({ name, capabilities, encode }) =>
    (["prompt-submit", "stop"] as const).filter((handler) => capabilities.noticeOn.includes(handler)).map((handler) =>
      `    ${name}*:${handler}) printf ${quoteWord(encode({ notice: "%s" }, handler))} "$tlc_line"; exit 0 ;;`
    )
  );
}

export function shLauncher(spec: LauncherSpec): string {
  const { build, directory, bytes, spare, defaults } = spec;
  const program = `"$tlc_build/${programIn(build.form, false)}"`;
  const isBundle = build.form === "bundle";
  const script = '"$tlc_build/$3.js"';
  const hook = isBundle ? `${program} ${HOOK_FLAGS.join(" ")} ${script} "$2"` : `${program} "$@"`;
  const command = isBundle ? `${program} ${RUN_FLAGS.join(" ")} "$tlc_build/${CLI_BUNDLE}" "$@"` : `${program} "$@"`;
  const files = isBundle ? `${program} "$tlc_build"/*.js` : program;
  return [
    "#!/bin/sh",
    `# ${NOTICE} ${build.name}`,
    `tlc_build=${quoteWord(directory)}`,
    // This starts a process, so no hook that runs on every call uses it.
    "tlc_whole() {",
    `  [ -x ${program} ] || return`,
    `  tlc_sizes=$(PATH="/usr/bin:/bin:$PATH"; wc -c ${files} 2>/dev/null)`,
    // 127 is a machine with no `wc`.
    `  case "$?: $tlc_sizes" in 127:* | 0:*[!0-9]${bytes}" "*) ;; *) return 1 ;; esac`,
    "}",
    "tlc_broken() {",
    "  trap - EXIT",
    `  tlc_line="${BROKEN_RUNTIME}"`,
    `  printf '%s\\n' "$tlc_line" >&2`,
    '  case "$2:$3" in',
    `    *:tool-before) exit ${failureCode("tool-before")} ;;`,
    ...noticeCases(),
    "  esac",
    "  exit 1",
    "}",
    `case "$#:$1:$3" in`,
    `  ${HANDLERS.map((handler) => `3:hook:${handler}`).join("|")}) tlc_hook=$3 ;;`,
    "  1:statusline:) tlc_hook= ;;",
    "  *)",
    "    tlc_hook=",
    "    if ! tlc_whole; then",
    ...spare ? [`      [ -s ${quoteWord(spare)} ] && exec ${quoteWord(spare)} "$@"`] : [],
    `      echo "${BROKEN_SPARE}" >&2`,
    "      exit 1",
    "    fi ;;",
    "esac",
    ...changedVariables(spec).map((name) => `export ${OUTER_PREFIX}${name}="\${${name}+=}\${${name}--}"`),
    ...Object.entries(defaults).map(([name, value]) => `[ -n "$${name}" ] || export ${name}=${quoteWord(value)}`),
    ...Object.entries(DENO_SETTINGS).map(([name, value]) => `export ${name}=${value}`),
    `export DENO_DIR="$TLC_HOME/${CACHE}"`,
    `unset ${CLEARED.join(" ")}`,
    `[ -n "$tlc_hook" ] || exec ${command}`,
    ...isBundle ? [`DENO_DIR="$DENO_DIR/${HOOKS_CACHE}"`] : [],
    // Deno does not start in a deleted directory, and the payload says where the call is.
    '[ "$PWD" -ef . ] || cd /',
    // A stop may run gates for minutes, so the host's signals must reach the hook itself.
    'if [ "$tlc_hook" = stop ]; then',
    '  tlc_whole || tlc_broken "$@"',
    `  exec ${hook}`,
    "fi",
    // An empty program or script would succeed in silence.
    `[ -s ${program} ]${isBundle ? ` && [ -s ${script} ]` : ""} || tlc_broken "$@"`,
    `if { tlc_said=$(exec ${hook} 2>&1 >&3 3>&-); } 3>&1 2>/dev/null; then`,
    `  [ -z "$tlc_said" ] || printf '%s\\n' "$tlc_said" >&2`,
    "  trap - EXIT",
    "  exit 0",
    "fi",
    // What Deno says about a damaged file is noise. Any other failure needs its cause.
    `tlc_whole && printf '%s\\n' "$tlc_said" >&2`,
    'tlc_broken "$@"',
    "",
  ].join("\n");
}

/** `file` is where it will be. */
export function batchLauncher(spec: LauncherSpec, file: string): string {
  const { build, directory, bytes, spare, defaults } = spec;
  const quoted = (path: string): string => `"${batchPath(path, file)}"`;
  const inBuild = (name: string): string => quoted(`${directory}/*`).replace(/\*"$/, `${name}"`);
  const program = inBuild(programIn(build.form, true));
  const isBundle = build.form === "bundle";
  const script = inBuild("%~3.js");
  const hook = isBundle ? `${program} ${HOOK_FLAGS.join(" ")} ${script} %2` : `${program} %*`;
  const command = isBundle ? `${program} ${RUN_FLAGS.join(" ")} ${inBuild(CLI_BUNDLE)} %*` : `${program} %*`;
  // cmd reads a batch file as it goes, so the line that runs us also leaves it: we may have replaced the file.
  // `%errorlevel%` would be filled in before the line runs. A command ends with 0, 1 or 2.
  const leave =
    "& if errorlevel 2 (exit /b 2) else if errorlevel 1 (exit /b 1) else if errorlevel 0 (exit /b 0) else exit /b 1";
  const say = `>&2 echo ${BROKEN_RUNTIME}`;
  const broken = `(${say}& if "%~3"=="tool-before" (exit /b ${failureCode("tool-before")}) else exit /b 1)`;
  return batchFile([
    "@echo off",
    `rem ${NOTICE} ${build.name}`,
    "setlocal DisableDelayedExpansion",
    'if "%~1"=="hook" goto start',
    "set tlc_bytes=0",
    `for /r ${quoted(directory)} %%F in (${programIn(build.form, true)}${
      isBundle ? " *.js" : ""
    }) do if exist "%%~F" set /a tlc_bytes+=%%~zF`,
    `if %tlc_bytes%==${bytes} goto start`,
    ...spare ? [`if exist ${quoted(spare)} ${quoted(spare)} %*`] : [],
    `>&2 echo ${BROKEN_SPARE}`,
    "exit /b 1",
    ":start",
    ...changedVariables(spec).map((name) =>
      `if defined ${name} (set "${OUTER_PREFIX}${name}==%${name}%") else set "${OUTER_PREFIX}${name}=-"`
    ),
    ...Object.entries(defaults).map(([name, value]) =>
      `if not defined ${name} set "${name}=${batchPath(value, file)}"`
    ),
    ...Object.entries(DENO_SETTINGS).map(([name, value]) => `set "${name}=${value}"`),
    `set "DENO_DIR=%TLC_HOME%/${CACHE}"`,
    ...CLEARED.map((name) => `set "${name}="`),
    'if "%~1"=="hook" if not "%~3"=="" goto hook',
    `${command} ${leave}`,
    ":hook",
    ...isBundle
      ? [`set "DENO_DIR=%DENO_DIR%/${HOOKS_CACHE}"`, `for %%F in (${script}) do if "%%~zF"=="0" ${broken}`]
      : [],
    `${hook} && exit /b 0 || ${broken}`,
  ]);
}

/** The build that a launcher starts. Undefined for text that is not a launcher of ours. */
export function buildNamedIn(launcher: string): string | undefined {
  return /^ ([\w.+-]+)/.exec(launcher.split(NOTICE)[1] ?? "")?.[1];
}
