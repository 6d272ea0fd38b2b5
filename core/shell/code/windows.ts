// PowerShell and cmd: deletes, reads and downloads are restated as the POSIX commands that do the same.
import { expandHome } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { expandFilenames } from "../filenames.ts";
import { FETCHED, isFetchedCode, UNKNOWN } from "../marks.ts";
import { words } from "../options.ts";
import { valuesOf } from "../parameters.ts";
import { withVariable } from "../state.ts";

const POWERSHELL_TOKEN =
  /@'\n[^]*?(?:\n'@|$)|@"\n[^]*?(?:\n"@|$)|#[^\n]*|&&|\|\||\d?>>?(?:&\d)?|[;\n|{}(),]|(?:'[^']*'?|"(?:`.|[^"])*"?|\$\{[^}]{0,99}\}|`.|[^\s;|{}(),>'"])+/gs;
const CMD_TOKEN = /&&?|\|\|?|\d?>>?(?:&\d)?|\n|(?:"[^"]*"?|[^\s&|>"])+/g;

const SCOPE = /^(env|global|script|local|private):/i;

function variable(call: Call, name: string): string {
  const upper = name.replace(SCOPE, "").toUpperCase();
  if (upper === "TEMP" || upper === "TMP") return call.world.env(upper) ?? "/tmp";
  if (upper.endsWith("APPDATA")) {
    return `${call.world.places.home}/AppData/${upper === "APPDATA" ? "Roaming" : "Local"}`;
  }
  if (upper === "NULL") return "/dev/null";
  return valuesOf(upper === "CD" ? "PWD" : upper, call.state, call.trace)[0] ?? "";
}

function paths(call: Call, operands: readonly string[]): string[] {
  // These shells have no mounts: `\tmp` and `/c` are folders on the current drive.
  const drive = /^[A-Z]:/.exec(call.state.cwd)?.[0] ?? "";
  return operands.map((operand) => operand.replaceAll("\\", "/").replace(/^([a-z]:)(?!\/)/i, "$1/"))
    .map((path) => /^\/(?!\/|dev\/null$)/.test(path) ? drive + path : path)
    .flatMap((path) =>
      expandFilenames(expandHome(path, call.world.places.home), call.state.cwd, call.trace, drive !== "")
    );
}

/** A cmdlet's path operands, and a test for its switches, which may be abbreviated. */
function parameters(
  args: readonly string[],
): { operands: string[]; has(name: string): boolean; value(name: string): string | undefined } {
  const isSwitch = (arg: string, name: string): boolean =>
    arg.length > 1 && `-${name}`.startsWith(arg.toLowerCase().split(":")[0]!);
  const takesOther = (arg = ""): boolean =>
    /^-(ea|erroraction|filter|include|exclude|value|encoding|totalcount|tail|first|pattern|outfile|method|headers|body|contenttype)$/i
      .test(arg);
  return {
    operands: args.filter((arg, index) =>
      !arg.startsWith("-") && !/^\/[a-z](:\w+)?$/i.test(arg) && !takesOther(args[index - 1])
    ),
    has: (name) => args.some((arg) => isSwitch(arg, name)),
    value: (name) => args.find((_, index) => args[index - 1]?.toLowerCase() === `-${name}`),
  };
}

/** The POSIX command with the same effect. `input` is what the previous stage of the pipeline gave. */
function translate(call: Call, [name = "", ...args]: readonly string[], input: string | undefined): string[] {
  const { operands, has, value } = parameters(args);
  const is = (names: string): boolean => words(names).includes(name.toLowerCase());
  const files = (): string[] => operands.length > 0 ? paths(call, operands) : input?.split("\n").filter(Boolean) ?? [];
  if (has("whatif") && args.some((arg) => /^-wh/i.test(arg))) return [];
  if (is("remove-item ri rm del erase rd rmdir")) {
    return [
      "rm",
      has("recurse") || args.some((arg) => /^(\/s|-rf|-fr)$/i.test(arg)) || is("del erase") ? "-r" : "-f",
      "--",
      ...files(),
    ];
  }
  if (is("get-childitem gci ls dir")) {
    const pattern = value("filter") ?? value("include") ?? operands[1] ?? "*";
    const depth = has("recurse") ? [] : ["-maxdepth", "1"];
    return [
      "find",
      ...paths(call, operands.slice(0, 1)),
      ...operands[0]?.includes("*") ? [] : ["-mindepth", "1"],
      ...depth,
      "-name",
      pattern,
    ];
  }
  if (is("get-content gc type")) return ["cat", "--", ...files()];
  if (is("select-string sls findstr")) {
    return ["grep", "-e", value("pattern") ?? operands.shift() ?? "", "--", ...paths(call, operands)];
  }
  if (is("set-content out-file add-content")) {
    return ["tee", ...is("add-content") || has("append") ? ["-a"] : [], ...paths(call, operands.slice(0, 1))];
  }
  if (is("clear-content")) return ["truncate", "-s0", ...files()];
  if (is("copy-item copy cpi move-item move mi")) return [is("copy-item copy cpi") ? "cp" : "mv", "--", ...files()];
  if (is("set-location sl cd chdir push-location")) return ["cd", ...paths(call, operands.slice(0, 1))];
  if (is("invoke-webrequest iwr invoke-restmethod irm")) {
    return [
      "curl",
      "-X",
      value("method") ?? "GET",
      "--data-raw",
      value("body") ?? "",
      ...value("uri") ? [value("uri")!] : operands.slice(0, 1),
      ...value("outfile") ? ["-o", ...paths(call, [value("outfile")!])] : [],
    ];
  }
  const removed = /^\[(?:system\.)?io\.(directory|file)\]::delete$/i.exec(name)?.[1];
  if (removed) return ["rm", /^d/i.test(removed) ? "-r" : "-f", "--", ...paths(call, args.slice(0, 1))];
  if (is("robocopy")) {
    const [source, destination] = paths(call, args.filter((arg) => !/^\/\w+(:.*)?$/.test(arg)).slice(0, 2));
    const given = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
    if (given(/^\/l$/i) || destination === undefined) return [];
    return ["rsync", ...given(/^\/(mir|purge)$/i) ? ["--delete"] : [], `${source}/`, destination];
  }
  if (is("where-object where ? sort-object select-object foreach-object %")) return ["cat"];
  if (is("join-path")) return ["echo", operands.join("/")];
  if (is("write-output write-host")) return ["echo", ...operands];
  if (is("stop-computer restart-computer")) return ["reboot"];
  if (is("format format-volume clear-disk")) return ["mkfs", "/dev/disk"];
  return [name, ...args];
}

class Script {
  private at = 0;
  /** What the last stage of a pipeline gave; `$_` in a block. */
  private current = UNKNOWN;

  constructor(
    private readonly tokens: readonly string[],
    private call: Call,
    private readonly expand: (token: string, call: Call) => string,
  ) {}

  /** Runs statements up to a closing bracket, and returns what the last one gave. */
  run(): string {
    let argv: string[] = [];
    let input: string | undefined;
    let output = "";
    const finish = (): void => {
      if (argv.length > 0) output = this.command(argv, input);
      argv = [];
    };
    while (this.at < this.tokens.length) {
      this.call.trace.spend();
      const token = this.tokens[this.at++]!;
      if (token === ")") break;
      if (token === "(" && /::delete$/i.test(argv[0] ?? "") && /^[,)]$/.test(this.tokens[this.at + 1] ?? "")) {
        argv.push(this.expand(this.tokens[this.at]!, this.call));
        this.run();
      } else if (token === "(") argv.push(this.run().trim());
      else if (/^\d?>>?$/.test(token)) {
        const target = paths(this.call, [this.expand(this.tokens[this.at++] ?? "", this.call)])[0]!;
        if (target.toLowerCase() !== "nul") this.call.write(target, token.endsWith(">>") ? "append" : "replace");
      } else if (/^(&&|\|\|?|[;\n{}])$/.test(token) || (token === "&" && argv.length > 0)) {
        finish();
        input = token === "|" ? this.current = output : undefined;
      } else if (argv.length === 0 && token[0] === "$" && (this.tokens[this.at] === "=" || /^\$[\w:]+=/.test(token))) {
        const [, name, rest] = /^\$\{?([^=}]*)\}?=?(.*)/s.exec(token)!;
        if (this.tokens[this.at] === "=") this.at++;
        // `$HOME` is read-only: assigning to it fails, the script goes on, and it is still the real home.
        const kept = /^((global|script|local|private):)?home$/i.test(name!) ? "" : name!.replace(SCOPE, "");
        argv.push("=", kept.toUpperCase(), ...rest ? [this.expand(rest, this.call)] : []);
      } else if (/^\$_(\.\w+)?$/.test(token)) argv.push(this.current.trim());
      else if (!/^([,&]$|#|\d?>&)/.test(token)) argv.push(this.expand(token, this.call));
    }
    finish();
    return output;
  }

  private command(argv: readonly string[], input: string | undefined): string {
    const [name = "", ...args] = argv;
    if (name === "=") {
      const value = args.length > 2 ? this.command(args.slice(1), input).trim() : args[1] ?? "";
      this.call = this.call.with({ state: withVariable(this.call.state, args[0]!, [value], true) });
      return "";
    }
    if (argv.some((arg) => /\.Download(String|Data)$/i.test(arg)) && !/^(iex|invoke-expression)$/i.test(name)) {
      return FETCHED;
    }
    if (/^(iex|invoke-expression)$/i.test(name)) {
      const code = args.some((arg) => /\.DownloadString$/i.test(arg)) ? FETCHED : args.join(" ") || (input ?? "");
      if (!this.call.with({ frame: { by: [argv] } }).runsUnseen(code)) this.call.run(["pwsh", "-c", code]);
      return UNKNOWN;
    }
    if (argv.length === 1 && isFetchedCode(name)) return name;
    const outcome = this.call.with({ frame: { stdin: input } }).run(translate(this.call, argv, input));
    this.call = this.call.with({ state: outcome.ok[0] });
    return outcome.output;
  }
}

function expandPowerShell(token: string, call: Call): string {
  if (/^@['"]\n/.test(token)) return token.slice(3, -3);
  return token.replace(
    /'([^']*)'?|"((?:`.|[^"])*)"?|([^'"]+)/gs,
    (_, single?: string, double?: string, bare?: string) =>
      single ??
        (double ?? bare!).replace(
          /`(.)|\$\{([^}]{0,99})\}|\$((?:(?:env|global|script|local|private):)?\w+)/gis,
          (_all, escaped?: string, braced?: string, name?: string) =>
            escaped ?? (/^home$/i.test(braced ?? name!) && !call.frame.remote
              ? call.world.places.home
              : variable(call, braced ?? name!)),
        ),
  );
}

export function runPowerShell(call: Call, code: string): void {
  new Script(code.match(POWERSHELL_TOKEN) ?? [], call, expandPowerShell).run();
}

export function runCmd(call: Call, code: string): void {
  const expand = (token: string, inner: Call): string =>
    token.replaceAll('"', "").replace(/%(\w+)%/g, (_, name: string) => variable(inner, name));
  // `if exist x del x` runs the command after its test.
  new Script(code.replace(/\bif (not )?exist ("[^"]*"|\S+) /gi, "").match(CMD_TOKEN) ?? [], call, expand).run();
}
