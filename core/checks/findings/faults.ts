// What tools print when the machine, not the code, is at fault. Each pattern is for one line, in a tool's own words.

/** These count only in a short output. In a long one, the same words are a test's. */
const MISSING_TASK = [
  /^(?:npm (?:error|ERR!) Missing script|.{0,4}ERR_PNPM_NO_SCRIPT|error: Script not found)/,
  /^(?:Usage Error: Couldn't find a script|(?:error: )?Task not found|task: Task ".{1,80}" does not exist)/,
  /^g?make: \*\*\* (?:No rule to make target [^,]{1,200}Stop|No targets specified and no makefile)/,
  /^(?:error: (?:Justfile does not contain recipe|No justfile found)|Don't know how to build task)/,
];

const MISSING_TOOL = [
  /^(?:error Command ".{1,80}" not found|.{0,4}ERR_PNPM_\w{1,40}.{1,4}Command ".{1,80}" not found)/,
  /^(?:error: Failed to spawn: `|Command not found: |(?:bundler: )?command not found: |pyenv: .{1,80}: command not found)/,
  /^npm (?:error|ERR!) (?:could not determine executable to run|npx canceled due to missing packages)/,
  /^error: (?:no such command:|'[\w-]{1,40}' is not installed for the toolchain)/,
  /^\S{0,200}python[\d.]{0,8}(?:\.exe)?: No module named/,
  /^'.{1,80}' is not recognized as an internal or external command/,
  /^(?:error: linker `.{1,40}` not found|cgo: C compiler ".{1,40}" not found)/,
  /^(?:ERROR: JAVA_HOME is |The JAVA_HOME environment variable is not defined)/,
];

const NOT_INSTALLED = [
  /^Usage Error: (?:Couldn't find the node_modules state file|The project in .{1,300} doesn't seem to have been installed)/,
  /^Error: Cannot find module '[^']{0,300}[\\/]node_modules[\\/]/,
  /^Error \[ERR_MODULE_NOT_FOUND\]: Cannot find package .{1,200} imported from .{0,300}[\\/]node_modules[\\/]/,
  /Could not find .{1,300} in (?:locally installed gems|any of the sources)|Bundler::GemNotFound/,
  /Failed opening required '.{0,300}vendor\/autoload\.php'|^Could not open input file: (?:\.\/)?vendor\//,
  /^Unchecked dependencies for environment |error NETSDK1004: /,
];

const OFFLINE = [
  /^npm (?:error|ERR!) (?:code (?:ENOTFOUND|EAI_AGAIN|ECONN\w{1,10}|ETIMEDOUT|ENETUNREACH|ENOTCACHED|E40[137]|E50\d)|network )/,
  /^.{0,4}ERR_PNPM_(?:META_FETCH_FAIL|FETCH_(?:40[137]|50\d)|NO_OFFLINE_\w)/,
  /^(?:Internal )?Error: (?:Error when performing the request to |Network access disabled by the environment)/,
  /^error .{0,300}\bgetaddrinfo (?:ENOTFOUND|EAI_AGAIN)|^➤ YN0001: .{0,8}RequestError: /,
  /^(?:error:| {1,4}(?:Caused by:|[×├╰─▶]{1,3})) (?:Failed to fetch: `|error sending request for url|Request failed after)/,
  /^WARNING: Retrying \(Retry\(total=0,.{0,200} after connection broken|^All attempts to connect to \S{1,200} failed/,
  /^ {2}(?:failed to download from `|download of \S{1,200} failed|\[\d{1,2}\] (?:Could(?:n't| not) (?:resolve|connect)|Timeout))/,
  /^(?:go: |\S{1,300}\.go:\d{1,9}:\d{1,9}: ).{0,400}(?:Get "https?:.{1,400}": |module lookup disabled by GOPROXY)/,
  /^\[(?:ERROR|FATAL)\] .{0,1000}(?:Could not transfer (?:artifact|metadata)|Cannot access .{1,300} in offline mode)/,
  /^ {1,20}> Could not (?:GET|HEAD) 'https?:|^Could not (?:fetch specs from|reach host) |error NU1301: /,
];

const WRONG_RUNTIME = [
  /^(?:npm (?:error|ERR!) code EBAD(?:ENGINE|DEVENGINES)|.{0,4}ERR_PNPM_(?:UNSUPPORTED_ENGINE|BAD_PM_VERSION))/,
  /^error .{1,200} The engine "\w{1,20}" is incompatible|^You are using Node\.js .{1,100} require/,
  /^(?:ERROR: This version of pnpm requires at least Node|node: bad option: |NODE_MODULE_VERSION \d{1,4}\. This version)/,
  /^(?:error: No interpreter found for |ERROR: Package .{1,100} requires a different Python)/,
  /^(?:(?:pyenv|rbenv|nodenv): version .{1,80} is not installed|No (?:preset version installed|version is set) for )/,
  /^(?:go: .{0,200}requires go ?>= ?\d|go: download go\d.{1,100}: toolchain not available)/,
  /^error: (?:rustc \S{1,20} is not supported by|package .{1,200} requires rustc |toolchain .{1,80} is not installed)/,
  /^(?:Your Ruby version is .{1,40}, but your Gemfile|Composer detected issues in your platform)/,
  /\b(?:UnsupportedClassVersionError|invalid (?:target|source) release: \d|release version \d{1,3} not supported)/,
  /^(?:A compatible \.NET SDK was not found|You must install or update \.NET)|error NETSDK1045: /,
];

const MACHINE = [
  /\b[Nn]o space left on device\b|\bDisk quota exceeded\b|^npm (?:error|ERR!) code ENOSPC/,
  /\b(?:Cannot|[Ff]ailed to|permission denied while trying to) connect to the [Dd]ocker (?:daemon|API)\b/,
];

const SHELL_LACKS =
  /^(?:(?:\S{0,100}\/)?(?:(?:ba|da|z)?sh|env)|g?make(?:\[\d{1,3}\])?|\S{1,200}\.sh): .{1,200}: (?:(?:command )?not found|No such file or directory)$/i;
/** A wrapper that passes on the shell's code for a command that is not there. */
const WRAPPED_127 = /\b(?:Error|code|status) 127\b|\bspawn ENOENT\b|ELIFECYCLE.{1,4}(?:Test|Command) failed\.(?! with)/;
const NOT_FOUND = /not found|No such file or directory|Permission denied|can't cd to/;

const FAULTS = [MISSING_TOOL, NOT_INSTALLED, OFFLINE, WRONG_RUNTIME, MACHINE].flat();

/** The line that tells of a fault, among the last of an output. */
export function faultIn(lines: readonly string[], exitCode: number, isShort: boolean): string | undefined {
  if (exitCode === 126 || exitCode === 127) {
    return lines.find((line) => NOT_FOUND.test(line)) ?? `exit code ${exitCode}`;
  }
  const lacking = lines.some((line) => WRAPPED_127.test(line)) && lines.findLast((line) => SHELL_LACKS.test(line));
  const patterns = isShort ? [...MISSING_TASK, ...FAULTS] : FAULTS;
  return lacking || lines.find((line) => patterns.some((pattern) => pattern.test(line)));
}
