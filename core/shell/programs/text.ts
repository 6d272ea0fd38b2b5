// Programs that read files and print, or rewrite, their content.
import type { Call, Program, ProgramTable } from "../call.ts";
import type { LineFilter } from "../effects.ts";
import { ANY_LINES, awkLines, BEFORE_EQUALS, headOrTail, sedLines } from "../lines.ts";
import {
  derivedFrom,
  FETCHED,
  FRESH,
  leadingSelection,
  replaceSecrets,
  reworked,
  secretMarksIn,
  UNKNOWN,
} from "../marks.ts";
import type { Options } from "../options.ts";
import { isGlimpse } from "../parameters.ts";
import { runAwk } from "./awk.ts";
import { reversePatch } from "./git-undo.ts";

interface Reader {
  /** Options that take a value. */
  valued?: string;
  /** The option that names an output file. */
  output?: string;
  /** Its output is lines of its input, so a list of paths stays one. */
  keepsLines?: boolean;
}

/** `only` is given by a program that prints whole lines of its input. */
function readAll(call: Call, files: readonly string[], concealed = false, only?: LineFilter): string {
  if (concealed) call.concealInput();
  // Several files are counted through as one.
  const lines = only && [files.length > 1 && only.byPosition ? ANY_LINES : only];
  const content = files.length > 0
    ? files.map((file) => call.read(file, { concealed, lines })).join("")
    : (only ? call.narrowInput(only) : call).read("-");
  return concealed ? replaceSecrets(content) : content;
}

/** One file keeps its line numbers. */
const cat: Program = (call) => {
  const { operands } = call.options();
  const isPlain = operands.length === 1 && call.args.length === 1;
  return isPlain ? call.read(operands[0]!, { lines: [] }) : readAll(call, operands, false, ANY_LINES);
};

const head: Program = (call) => {
  const options = call.options("n c lines bytes");
  const content = readAll(call, options.operands, false, headOrTail(call.name, call.args, options));
  return isGlimpse(options.value("c bytes")) ? replaceSecrets(content) : content;
};

function reader({ valued, output, keepsLines }: Reader = {}): Program {
  return (call) => {
    const options = call.options(`${valued ?? ""} ${output ?? ""}`);
    const content = readAll(
      call,
      options.operands,
      false,
      keepsLines && !options.has(output ?? "") ? ANY_LINES : undefined,
    );
    for (const file of options.values(output ?? "")) {
      call.write(file, options.operands.includes(file) ? "edit" : "replace");
    }
    return keepsLines ? content : reworked(content);
  };
}

/** For a program whose first operand is a script, unless an option gave one. */
function scriptAndFiles(options: Options, scriptOptions: string): { script: string; files: string[] } {
  if (options.has(scriptOptions)) return { script: options.values(scriptOptions).join("\n"), files: options.operands };
  const [script = "", ...files] = options.operands;
  return { script, files };
}

/** In place, a script that prints nothing `empties` its files. */
function filter(
  call: Call,
  files: readonly string[],
  inPlace: boolean,
  concealed: boolean,
  empties = false,
  only?: LineFilter,
): string {
  if (!inPlace) return reworked(readAll(call, files, concealed, only));
  for (const file of files) empties ? call.write(file, "replace", "") : call.write(file, "edit");
  return "";
}

/** The paths in one column of a listing whose earlier columns are times or sizes. */
function pathColumn({ stdin }: Call, column: string | undefined): string | undefined {
  const rows = stdin?.split("\n").filter(Boolean).map((line) => line.split(/[ \t]/)) ?? [];
  const isPaths = rows.length > 0 &&
    rows.every((row) =>
      row.length === Number(column) && leadingSelection(row.at(-1)!) &&
      row.slice(0, -1).every((field) => field === FRESH)
    );
  return isPaths ? rows.map((row) => `${row.at(-1)}\n`).join("") : undefined;
}

/** Deletes or blanks every line, or is told to print only on request and makes none. */
function printsNothing(script: string, quiet: boolean): boolean {
  if (/^((1,\$|\/(\^|\$|\^?\.\*?\$?)\/) ?)?d;?$|^(1,\$)?s(\W)\^?\.\*\$?\5\5g?$/.test(script)) return true;
  return quiet && /^(s([/|#])((?!\2).)*\2((?!\2).)*\2[gI\d]*|([\d,$]+|\/[^/]*\/)d)$/.test(script);
}

/** The `w` command, or the `w` flag of a substitution, with its file. */
const SED_WRITE =
  /(?:^|[;\n{]) *(?:(?:\d+|\$|\/(?:\\.|[^\\/\n])*\/),?){0,2}[ !]*(?:s([/|#])(?:(?:\\.|(?!\1)[^\\\n])*\1){2}[gpI\d]*)?w +(.+)/g;

const sed: Program = (call) => {
  // `-i` takes its suffix attached, or on BSD as an empty word of its own.
  const args = call.args.filter((arg, index) => !(arg === "" && call.args[index - 1] === "-i"));
  const options = call.with({ args }).options("e f l expression file", { attached: "iI" });
  const { script, files } = scriptAndFiles(options, "e f expression file");
  for (const [, , file] of script.includes("w ") ? script.slice(0, 2000).matchAll(SED_WRITE) : []) {
    call.write(file!, "replace", files.includes(file!) ? "" : UNKNOWN);
  }
  const only = sedLines(script.trim(), options);
  // Picking lines by number, or escaping their spaces, leaves a list of paths one.
  if (files.length === 0 && /^([\d,$]+!?[dpq]|s\/ \/\\\\ \/g)$/.test(script)) return readAll(call, [], false, only);
  // `s/=.*/=***/` keeps the names and drops the values.
  const dropsValues = /s(.)[^\n]{0,40}=\\?\)?\.[*+]\$?\1[^&\n]{0,200}$/.test(script.slice(0, 200)) &&
    !/\\[2-9]/.test(script);
  const keepsBackup = args.some((arg) => /^(-[nErsuz]*[iI]|--in-place=)./.test(arg));
  const empties = !keepsBackup && printsNothing(script.trim(), options.has("n quiet silent"));
  return filter(call, files, options.has("i I in-place"), dropsValues, empties, only);
};

const awk: Program = (call) => {
  const options = call.options("F v f i e field-separator assign file include");
  const { script, files } = scriptAndFiles(options, "f e file");
  const only = awkLines(script, options);
  if (files.length === 0 && /^NR ?[<>=!]=? ?\d+( ?\{ ?print( \$0)? ?\})?$/.test(script)) {
    return readAll(call, [], false, only);
  }
  const namesOnly = options.value("F") === "=" && /print \$1\b/.test(script) && !/\$(0|[2-9]|NF)/.test(script);
  const inputs = files.filter((file) => !/^\w+=/.test(file));
  const empties = /^[^{}]*\{[^{}]*\}\s*$/.test(script) && !script.includes("print");
  const derived = filter(
    call,
    inputs,
    options.value("i") === "inplace",
    false,
    empties,
    namesOnly ? BEFORE_EQUALS : only,
  );
  const output = runAwk(call, script, inputs.length > 0 ? derived : call.stdin, options);
  return output === undefined ? derived : replaceSecrets(output) + secretMarksIn(derived);
};

const jq: Program = (call) => {
  const pairs = /^--(arg|argjson|slurpfile|rawfile)$/;
  const args = call.args.filter((_, index) => ![0, 1, 2].some((back) => pairs.test(call.args[index - back] ?? "")));
  call.args.forEach((arg, index) => /^--(slurp|raw)file$/.test(arg) && call.read(call.args[index + 2] ?? ""));
  const options = call.with({ args }).options("f indent from-file o p");
  if (/^(e|eval)$/.test(options.operands[0] ?? "")) options.operands.shift();
  const { script, files } = scriptAndFiles(options, "f from-file");
  return filter(
    secretMarksIn(call.stdin) ? call.narrowInput({ ...ANY_LINES, query: script }) : call,
    files,
    call.name !== "jq" && options.has("i inplace in-place"),
    /(^|\| *)(keys(\[\])?|length)$|^[.\w[\]]*\.metadata\.(name|namespace|labels)$/.test(script),
  );
};

const cut: Program = (call) => {
  const options = call.options("d f b c delimiter fields");
  const namesOnly = options.value("d delimiter") === "=" && options.value("f fields") === "1";
  const paths = options.operands.length === 0 && pathColumn(call, options.value("f fields")?.replace(/-$/, ""));
  if (options.operands.length === 0 && isGlimpse(options.value("c b")?.replace(/^1?-/, ""))) {
    return derivedFrom(call.stdin);
  }
  return paths ||
    filter(call, options.operands, false, false, undefined, namesOnly ? BEFORE_EQUALS : undefined);
};

const decoder: Program = (call) => {
  const options = call.options("w o wrap l s c");
  const content = readAll(call, options.operands);
  return options.has("d D decode r") ? FETCHED + secretMarksIn(content) : reworked(content);
};

const openssl: Program = (call) => {
  const options = call.options("in out", { singleDash: true });
  const showsInput = /^(enc|base64|rsa|ec|pkey|pkcs8)$/.test(call.args[0] ?? "") &&
    (options.has("text") || !options.has("pubout noout out pubin"));
  if (showsInput) readAll(call, options.values("in"));
  for (const file of options.values("out")) call.write(file, "replace");
  return options.has("d") ? FETCHED : UNKNOWN;
};

const diff: Program = (call) => {
  const options = call.options("U C x I exclude label");
  if (!options.has("q brief")) readAll(call, options.operands);
};

export const TEXT_PROGRAMS: ProgramTable = {
  cat,
  tac: reader({ keepsLines: true }),
  "head tail": head,
  "pbcopy xclip": (call) => derivedFrom(readAll(call, call.options().operands)),
  "sort shuf": reader({ valued: "k t n", output: "o output", keepsLines: true }),
  uniq: reader({ valued: "f s w", keepsLines: true }),
  "less more most bat batcat nl pr fold fmt rev paste join comm column expand strings od hexdump hd iconv view zcat pv":
    reader(),
  "diff sdiff colordiff delta": diff,
  "base64 base32 xxd": decoder,
  "sed gsed": sed,
  "awk gawk mawk": awk,
  "jq yq": jq,
  cut,
  openssl,
  "wc md5sum sha1sum sha256sum sha512sum shasum cksum": (call) =>
    derivedFrom(readAll(call, call.options("a").operands, true)),
  tr: ({ args, stdin }) => args.every((arg) => /^(-d|\\[n0r]|\s)$/.test(arg)) ? stdin : reworked(stdin),
  "tee sponge"(call) {
    const options = call.options();
    for (const file of options.operands) call.write(file, options.has("a append") ? "append" : "replace", call.stdin);
    return call.stdin;
  },
  patch(call) {
    const { options, dryRun } = call.invocation;
    if (dryRun) return;
    const [file, patch = "-"] = options.operands;
    const [input, reversed] = [call.input(options.value("i input") ?? patch), options.has("R reverse")];
    call.in(options.value("d directory")).emit({ kind: "patch", input, format: "unified", file, reversed });
    for (const path of [...options.operands, ...options.values("o output")]) call.write(path, "edit");
    if (reversed) reversePatch(call, call.stdin ?? "");
  },
  "apply_patch applypatch": (call) =>
    call.emit({ kind: "patch", input: call.args[0] ?? call.input("-"), format: "envelope" }),
  "vi vim nvim nano emacs ed ex dos2unix"(call) {
    for (const file of call.options("c i p d").operands) call.write(file, "edit");
  },
  "prettier biome"(call) {
    const options = call.options("config ignore-path");
    if (options.has("w write")) filter(call, options.operands, true, false);
  },
};
