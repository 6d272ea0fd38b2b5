// One simple command: its assignments, words and redirections.
import type { Assignment, Command, Redirection } from "unbash";
import { Call, type Shell } from "./call.ts";
import type { Read } from "./effects.ts";
import type { Expander } from "./expand.ts";
import type { Frame } from "./frame.ts";
import { UNKNOWN } from "./marks.ts";
import { either, type ShellResult, type ShellState, statesOf, succeeded, withLoaded, withVariable } from "./state.ts";
import type { Trace } from "./trace.ts";

interface Walker extends Shell {
  expander(state: ShellState, frame: Frame): Expander;
  /** Undefined when no function has that name. */
  callFunction(argv: readonly string[], state: ShellState, frame: Frame): ShellResult | undefined;
}

export function readsSince(trace: Trace, start: number): Read[] {
  return trace.effects.slice(start).filter((effect) => effect.kind === "read").filter((read) => !read.into);
}

function assign({ name, value, append, index }: Assignment, expander: Expander, exported?: boolean): void {
  const { trace } = expander;
  const given = value.type === "Word"
    ? [expander.text(value)]
    : value.elements.flatMap((word) => expander.fields(word));
  const before = expander.state.variables.get(name)?.values;
  let values = given;
  if (index || (append && value.type === "ArrayValue")) values = [...before ?? [], ...given];
  else if (append) values = [(before?.[0] ?? UNKNOWN) + given[0]];
  trace.spend(expander.state.variables.size >> 4);
  trace.assigned.add(name);
  expander.state = withVariable(expander.state, name, values, exported);
}

/** Runs `body` with its input and output sent where the redirections say. */
export function redirected(
  redirects: readonly Redirection[],
  expander: Expander,
  frame: Frame,
  walker: Walker,
  body: (frame: Frame) => ShellResult,
): ShellResult {
  if (redirects.length === 0) return body(frame);
  const { trace } = walker;
  const start = trace.effects.length;
  const call = new Call("", [], expander.state, frame, walker);
  const outputs: { path: string; appends: boolean; takesStdout: boolean; redirect: string }[] = [];
  let { stdin, piped } = frame;
  let toStderr = false;
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") stdin = expander.hereDocument(redirect);
    else if (!redirect.target) continue;
    else if (redirect.type === "HereString") stdin = `${expander.text(redirect.target)}\n`;
    else {
      const [path = ""] = expander.fields(redirect.target);
      const { operator, descriptor } = redirect;
      const socket = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(path);
      if (socket) call.emit({ kind: "connect", address: socket[1]! });
      else if (operator.endsWith("&") && /^(\d+-?|-)$/.test(path)) toStderr ||= path === "2" && operator === ">&";
      else if (operator === "<" || operator === "<&") {
        stdin = call.read(path, { lines: [] });
        piped = readsSince(trace, start);
      } else {
        const takesStdout = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
        const written = `${
          descriptor?.type === "FileDescriptor" ? descriptor.value : ""
        }${operator} ${redirect.target.text}`;
        outputs.push({ path, appends: operator.endsWith(">>") || operator === "<>", takesStdout, redirect: written });
      }
    }
  }
  const outcome = body({ ...frame, stdin, piped });
  // No pipe or substitution takes stderr.
  if (toStderr && frame.captured) trace.reveal(outcome.output);
  for (const { path, appends, takesStdout, redirect } of outputs) {
    if (takesStdout) {
      if (/^\/dev\/(stdout|stderr|tty|fd\/[12])$/.test(path)) trace.reveal(outcome.output);
      for (const read of [...readsSince(trace, start), ...piped ?? []]) read.into = call.locate(path);
    }
    call.write(path, appends ? "append" : "replace", takesStdout ? outcome.output : UNKNOWN, { redirect });
  }
  return outputs.some(({ takesStdout }) => takesStdout) ? { ...outcome, output: "" } : outcome;
}

function expandArguments({ name, args }: Command, expander: Expander): string[] {
  const argv = name ? expander.fields(name) : [];
  const { trace } = expander;
  const exports = argv[0] === "export" || args.some(({ text }) => /^-\w*x/.test(text));
  for (const argument of args) {
    const start = trace.effects.length;
    if (argument.type === "Assignment") assign(argument, expander, exports || undefined);
    else for (const field of expander.fields(argument, argv[0] === "rm")) argv.push(field);
    // `export $(cat .env)` and `env $(cat .env) cmd` load the file, as `source` does, and print none of it.
    if (/^(export|env)$/.test(argv[0] ?? "") && argument.text.startsWith("$(")) {
      for (const read of readsSince(trace, start)) {
        read.concealed = true;
        expander.state = withLoaded(expander.state, read.target.path);
      }
    }
  }
  // With its assignments taken out, `export A=1` must not look like the bare `export` that lists every variable.
  const isLeftBare = /^(export|declare|typeset)( -x)?$/.test(argv.slice(0, 3).join(" ")) && args.length >= argv.length;
  return isLeftBare ? [...argv, "--"] : argv;
}

/** Puts back the variables that were set for one command only. */
function restore(outcome: ShellResult, during: ShellState, before: ShellState, names: readonly string[]): ShellResult {
  const restored = new Map(
    statesOf(outcome).map((state) => {
      if (state === during) return [state, before];
      const variables = new Map(state.variables);
      for (const name of names) {
        if (before.variables.has(name)) variables.set(name, before.variables.get(name)!);
        else variables.delete(name);
      }
      return [state, { ...state, variables }];
    }),
  );
  const map = (states: readonly ShellState[]): ShellState[] => states.map((state) => restored.get(state) ?? state);
  return { ...outcome, ok: map(outcome.ok), failed: map(outcome.failed) };
}

/** To zsh, `>! file` overwrites the file. Bash reads it as a redirection to `!`, and one more argument. */
function withZshClobber(node: Command): Command {
  const bang = node.redirects.find((redirect) => redirect.type !== "HereDoc" && redirect.target?.text === "!");
  const target = bang && node.args.find(({ pos }) => pos >= bang.end);
  if (target?.type !== "Word") return node;
  const redirects = node.redirects.map((redirect) => redirect === bang ? { ...bang, target } : redirect);
  return Object.create(node, {
    redirects: { value: redirects },
    args: { value: node.args.filter((arg) => arg !== target) },
  });
}

export function runSimpleCommand(given: Command, state: ShellState, frame: Frame, walker: Walker): ShellResult {
  const node = withZshClobber(given);
  const expander = walker.expander(state, frame);
  const argv = expandArguments(node, expander);
  const before = expander.state;
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  for (const assignment of assignments) assign(assignment, expander, argv.length > 0 || undefined);
  const during = expander.state;
  const outer = argv.length > 0 ? { ...frame, by: [argv, ...frame.by] } : frame;
  const outcome = redirected(node.redirects, expander, outer, walker, ({ stdin, piped }) => {
    const inner = { ...frame, stdin, piped };
    if (argv.length > 0) return walker.callFunction(argv, during, inner) ?? walker.invoke(argv, during, inner);
    // `$(<file)` prints the file, and an assignment from a command fails when the command does.
    if (assignments.length === 0) return succeeded(during, stdin === frame.stdin ? "" : stdin);
    return assignments.some(({ text }) => /\$\(|`/.test(text)) ? either([during]) : succeeded(during);
  });
  const names = argv.length > 0 ? assignments.map(({ name }) => name) : [];
  return names.length > 0 ? restore(outcome, during, before, names) : outcome;
}
