// PowerShell and cmd: deletes, reads and downloads are restated as the POSIX commands that do the same.
import { expandHome } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { expandFilenames } from "../filenames.ts";
import { derivedFrom, FETCHED, isFetchedCode, replaceSecrets, secretMarksIn, UNKNOWN } from "../marks.ts";
import { words } from "../options.ts";
import { valuesOf } from "../parameters.ts";
import { withVariable } from "../state.ts";

const POWERSHELL_TOKEN =
  /@'\n[^]*?(?:\n'@|$)|@"\n[^]*?(?:\n"@|$)|<#.*?(?:#>|$)|#[^\n]*|`\n|&&|\|\||\d?>>?(?:&\d)?|[@$]\(|[;\n|{}(),]|(?:'[^']*'?|"(?:`.|[^"])*"?|\$\{[^}]{0,99}\}|`[^\n]|[^\s;|{}(),>'"`])+/gs;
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

/** An operand may be a list, with an item on each line. */
function paths(call: Call, operands: readonly string[], isLiteral = false): string[] {
  // These shells have no mounts: `\tmp` and `/c` are folders on the current drive.
  const drive = /^[A-Z]:/.exec(call.state.cwd)?.[0] ?? "";
  return operands.flatMap((operand) => operand.split("\n")).map((operand) =>
    operand.replaceAll("\\", "/").replace(/^([a-z]:)(?!\/)/i, "$1/")
  )
    .map((path) => /^\/(?!\/|dev\/null$)/.test(path) ? drive + path : path)
    .map((path) => expandHome(path, call.world.places.home))
    .flatMap((path) => isLiteral ? path : expandFilenames(path, call.state.cwd, call.trace, drive !== ""));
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
  const files = (): string[] =>
    paths(
      call,
      operands.length > 0 ? operands : input?.split("\n").filter(Boolean) ?? [],
      args.some((arg) => /^-(literalpath|lp)$/i.test(arg)),
    );
  if (has("whatif") && args.some((arg) => /^-wh/i.test(arg))) return [];
  const drive = /^env:[\\/]?(.*)/i.exec(operands[0] ?? "")?.[1];
  if (drive !== undefined && is("get-childitem gci ls dir get-item gi get-content gc")) {
    if (has("name") || /[*?]/.test(drive) && drive !== "*") return [];
    return /^\*?$/.test(drive) ? ["printenv"] : ["echo", variable(call, drive)];
  }
  if (/^\[(system\.)?environment\]::getenvironmentvariable$/i.test(name)) {
    return ["echo", variable(call, args[0]?.split("\n")[0] ?? "")];
  }
  if (is("set") && args.length === 1 && /^\w+$/.test(args[0]!)) return ["echo", variable(call, args[0]!)];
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
  if (is("set-location sl cd chdir")) return ["cd", ...paths(call, operands.slice(0, 1))];
  if (is("push-location pushd")) return ["pushd", ...paths(call, operands.slice(0, 1))];
  if (is("pop-location")) return ["popd"];
  if (is("get-location gl")) return ["pwd"];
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
  if (removed) {
    return [
      "rm",
      /^d/i.test(removed) ? "-r" : "-f",
      "--",
      ...paths(call, args.slice(0, 1).map((list) => list.split("\n")[0]!)),
    ];
  }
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

/** What a statement has gathered so far. */
interface Statement {
  argv: string[];
  /** It starts with a value, and so runs no command. */
  isExpression?: boolean;
  /** What the stage before it in the pipeline gave. */
  input?: string;
  /** The variable that gets the pipeline's output. */
  assigns?: string;
  /** Its output goes to a file. */
  isRedirected?: boolean;
}

/** These write their input away, or pick from it in ways that are not followed. */
const HIDES_INPUT = /^(set-content|out-file|add-content|where(-object)?|\?|select(-object)?)$/i;

/** A list, or texts joined by `+`. Any other operator gives an unknown value. */
function evaluate(items: readonly string[]): string {
  if (items.some((item) => /^(-[a-z]+|[*/%]|[-+*/]=)$/i.test(item))) return items.length > 1 ? UNKNOWN : items[0]!;
  return items.join("\n").replaceAll("\n+\n", "");
}

class Script {
  private at = 0;
  /** What the last stage of a pipeline gave; `$_` in a block. */
  private current = UNKNOWN;
  /** The marks of the secrets in what its statements print. */
  shown = "";

  constructor(
    private readonly tokens: readonly string[],
    private call: Call,
    private readonly expand: (token: string, call: Call) => string,
    /** In cmd, a word in quotes is a command like any other. */
    private readonly hasExpressions = false,
  ) {}

  /** A closing bracket that nothing opened does not end the script. */
  runAll(): string {
    let output = "";
    while (this.at < this.tokens.length) output = this.run(true);
    return output;
  }

  /** Runs statements up to a closing bracket, and returns what the last one gave. */
  private run(shows = false): string {
    let statement: Statement = { argv: [] };
    let output = "";
    const finish = (pipes = false): void => {
      const { argv, assigns } = statement;
      if (argv.length > 0) output = this.outputOf(statement);
      if (pipes) this.current = output;
      else if (assigns !== undefined) this.assign(assigns, output.replace(/\n$/, ""));
      else if (shows && argv.length > 0 && !statement.isRedirected) this.shown += secretMarksIn(output);
      statement = pipes ? { argv: [], input: output, assigns } : { argv: [] };
    };
    while (this.at < this.tokens.length) {
      this.call.trace.spend();
      const previous = this.tokens[this.at - 1] ?? "";
      const token = this.tokens[this.at++]!;
      const { argv } = statement;
      if (token === ")" || token === "}") break;
      if (/^(<?#|`\n|,$|\d?>&)/.test(token) || (token === "\n" && /^[|,=+]$/.test(previous))) continue;
      if (argv.length === 0) {
        statement.isExpression = this.hasExpressions && !/^[&.]$/.test(previous) && /^([$'"(]|@[('"]|\d+$)/.test(token);
      }
      if (/^[@$]?\($/.test(token)) argv.push(this.run().trim());
      else if (token === "{") {
        const { input = UNKNOWN } = statement;
        if (/^(foreach(-object)?|%)$/i.test(argv[0] ?? "")) {
          statement = {
            argv: [this.repeat(input, (item) => this.current = item)],
            isExpression: true,
            assigns: statement.assigns,
          };
        } else {
          const { assigns } = statement;
          finish();
          output = this.run(shows && assigns === undefined && !HIDES_INPUT.test(argv[0] ?? "")) || UNKNOWN;
          if (assigns !== undefined) this.assign(assigns, UNKNOWN);
        }
      } else if (/^\d?>>?$/.test(token)) {
        statement.isRedirected ||= token[0] !== "2";
        const target = paths(this.call, [this.expand(this.tokens[this.at++] ?? "", this.call)])[0]!;
        if (target.toLowerCase() !== "nul") this.call.write(target, token.endsWith(">>") ? "append" : "replace");
      } else if (/^(&&|\|\|?|[;\n])$/.test(token) || (token === "&" && argv.length > 0)) finish(token === "|");
      else if (
        argv.length === 0 && token[0] === "$" && (/^\+?=$/.test(this.tokens[this.at] ?? "") || /^\$[\w:]+=/.test(token))
      ) {
        const [, name, rest] = /^\$\{?([^=}]*)\}?=?(.*)/s.exec(token)!;
        statement.assigns = name;
        const operator = rest || token.endsWith("=") ? "=" : this.tokens[this.at++];
        if (rest || operator === "+=") {
          argv.push(rest ? this.expand(rest, this.call) : UNKNOWN);
          statement.isExpression = /^([$'"\d@]|$)/.test(rest!);
        }
      } else if (
        argv.length === 0 && /^foreach\(\$\w+in$/i.test(this.tokens.slice(this.at - 1, this.at + 3).join(""))
      ) {
        output = this.forEach();
      } else if (/^\$_(\.\w+)?$/.test(token)) argv.push(this.current.trim());
      else if (token !== "&") {
        const [, parameter, value = token] = /^(-(?:literal)?path):(.+)/is.exec(token) ?? [];
        argv.push(...parameter ? [parameter] : [], this.expand(value, this.call));
      }
    }
    finish();
    return output;
  }

  /** `foreach ($name in items) { … }`, from its first bracket. */
  private forEach(): string {
    const name = this.tokens[this.at + 1]!.slice(1);
    this.at += 3;
    const items = this.run();
    while (this.tokens[this.at] === "\n") this.at++;
    return this.tokens[this.at++] === "{" ? this.repeat(items, (item) => this.assign(name, item)) : "";
  }

  /** Runs the block that has just been opened, once for each item. */
  private repeat(items: string, bind: (item: string) => void): string {
    const start = this.at;
    return items.trim().split("\n").map((item) => {
      this.at = start;
      bind(item);
      return this.run().trim();
    }).join("\n");
  }

  private assign(name: string, value: string): void {
    // `$HOME` is read-only: assigning to it fails, the script goes on, and it is still the real home.
    if (/^((global|script|local|private):)?home$/i.test(name)) return;
    this.call = this.call.with({
      state: withVariable(this.call.state, name.replace(SCOPE, "").toUpperCase(), [value], true),
    });
  }

  private outputOf({ argv, input, isExpression }: Statement): string {
    const downloads = argv.some((arg) => /\.Download(String|Data)$/i.test(arg));
    return !isExpression ? this.command(argv, input) : downloads ? FETCHED : evaluate(argv);
  }

  private command(argv: readonly string[], input: string | undefined): string {
    const [name = "", ...args] = argv;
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
    return HIDES_INPUT.test(name) ? replaceSecrets(outcome.output) : outcome.output;
  }
}

const POWERSHELL_QUOTED = /'((?:[^']|'')*)'?|"((?:`.|[^"])*)"?|([^'"]+)/gs;
const POWERSHELL_EXPANSION =
  /`(.)|\$\(([^()]{0,200})\)|\$\{([^}]{0,99})\}|\$((?:(?:env|global|script|local|private):)?\w+)/gis;

function expandPowerShell(token: string, call: Call): string {
  if (/^@['"]\n/.test(token)) return token.slice(3, -3);
  const expand = (_all: string, escaped?: string, code?: string, braced?: string, plain?: string): string => {
    if (code !== undefined) return powerShell(call, code).runAll().trim();
    const name = braced ?? plain!;
    return escaped ?? (/^home$/i.test(name) && !call.frame.remote ? call.world.places.home : variable(call, name));
  };
  const [, object, property = ""] = /^(\$(?:env:)?\w+)\.(?!Download)(\w+)$/i.exec(token) ?? [];
  // Two properties of a file or a location are its path. Any other is not known.
  if (object && !/^(FullName|Path)$/i.test(property)) return derivedFrom(expandPowerShell(object, call));
  return (object ?? token).replace(
    POWERSHELL_QUOTED,
    (_, single?: string, double?: string, bare?: string) =>
      single?.replaceAll("''", "'") ?? (double ?? bare!).replace(POWERSHELL_EXPANSION, expand),
  );
}

function powerShell(call: Call, code: string): Script {
  // PowerShell takes typographic quotes and dashes for plain ones.
  const plain = code.replaceAll("\r\n", "\n").replace(/[\u201c-\u201e]/g, '"').replace(
    /(?<=\s)[\u2013-\u2015](?=\w)/g,
    "-",
  )
    .replace(/"[^"]*"|[\u2018-\u201b]/g, (text) => text[0] === '"' ? text : "'");
  return new Script(plain.match(POWERSHELL_TOKEN) ?? [], call, expandPowerShell, true);
}

/** Under another shell, that one decides who sees the output. */
function runShown(call: Call, script: Script): void {
  script.runAll();
  if (call.name === "") call.trace.reveal(script.shown);
  else call.trace.printed.push(script.shown);
}

export function runPowerShell(call: Call, code: string): void {
  runShown(call, powerShell(call, code));
}

export function runCmd(call: Call, code: string): void {
  const expand = (token: string, inner: Call): string =>
    token.replaceAll('"', "").replace(/%(\w+)%/g, (_, name: string) => variable(inner, name));
  // `if exist x del x` runs the command after its test.
  const tokens = code.replace(/\bif (not )?exist ("[^"]*"|\S+) /gi, "").match(CMD_TOKEN) ?? [];
  runShown(call, new Script(tokens, call, expand));
}
