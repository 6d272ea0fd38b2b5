// Follows a Bash syntax tree along every path that it could take.
import type * as Bash from "unbash";
import { parse } from "unbash";
import { basename } from "../lib/paths.ts";
import { cachePathOf } from "./cache-paths.ts";
import { Call, type Shell } from "./call.ts";
import { chosenBranch, settled, truthOfTest } from "./conditions.ts";
import type { Read } from "./effects.ts";
import { Expander } from "./expand.ts";
import type { Frame } from "./frame.ts";
import { derivedFrom, secretMarksIn, UNKNOWN } from "./marks.ts";
import { masked, maskingInChain, maskingInSequence } from "./masking.ts";
import { Aborted } from "./parameters.ts";
import { programFor } from "./programs/index.ts";
import { secretOutput } from "./secret-output.ts";
import { readsSince, redirected, runSimpleCommand } from "./simple-command.ts";
import { anyOf, either, type ShellResult, type ShellState, statesOf, union, withVariable } from "./state.ts";
import { programName } from "./subcommand.ts";
import { LimitExceeded, type Trace } from "./trace.ts";
import { noteSyntaxErrors } from "./unparsed.ts";

export const MAX_DEPTH = 100;

type Node = Bash.PipelineNode | Bash.AndOr | Bash.CompoundList;
type States = readonly ShellState[];

const BRANCHING = ["If", "While", "For", "ArithmeticFor", "Select", "Case", "Coproc"];

function deeper(frame: Frame): Frame {
  if (frame.depth >= MAX_DEPTH) throw new LimitExceeded(`it nests over ${MAX_DEPTH} levels deep`);
  return { ...frame, depth: frame.depth + 1 };
}

export class Walker implements Shell {
  /** The text that the positions in the tree being followed refer to. */
  private source = "";

  constructor(readonly trace: Trace) {}

  evaluate(code: string, state: ShellState, frame: Frame): ShellResult {
    this.trace.spend(1 + (code.length >> 6));
    const outer = this.source;
    this.source = code;
    try {
      return this.script(parse(code), state, deeper(frame));
    } finally {
      this.source = outer;
    }
  }

  spawn(code: string, state: ShellState, frame: Frame): string {
    return this.isolated(state, frame, (start, inner) => this.evaluate(code, start, inner)).output;
  }

  invoke(argv: readonly string[], state: ShellState, frame: Frame): ShellResult {
    const [path, ...args] = argv;
    if (path === undefined) return either([state]);
    this.trace.spend(1 + (args.length >> 4));
    const name = programName(path);
    const call = new Call(name, args, state, { ...deeper(frame), by: [[name, ...args], ...frame.by] }, this);
    call.emit({
      kind: "run",
      argv: [name, ...args],
      stdin: frame.stdin,
      masking: frame.masking,
      variables: state.variables,
    });
    const printed = this.trace.printed.length;
    if (!this.trace.follower) this.trace.launches.push({ path, call });
    const result = this.trace.follower?.follow(path, call) ?? programFor(path, call)?.(call) ??
      cachePathOf(call) ?? derivedFrom(frame.stdin);
    const outcome = typeof result === "string" ? either([state], result) : result;
    const secrets = secretOutput(call) + this.trace.printed.splice(printed).join("");
    return secrets ? { ...outcome, output: outcome.output + secrets } : outcome;
  }

  /** Undefined when no function has that name. */
  callFunction(argv: readonly string[], state: ShellState, frame: Frame): ShellResult | undefined {
    const name = argv[0]!;
    const body = state.functions.get(name);
    if (!body) return undefined;
    if (frame.calling.includes(name)) {
      const call = new Call(name, [], state, { ...frame, by: [argv] }, this);
      if (frame.piped) call.hazard("controls-machine", "starts copies of itself without end");
      return either([state], UNKNOWN);
    }
    const exits = { ...frame.exits, function: [] };
    const inner = { ...frame, piped: undefined, calling: [name, ...frame.calling], exits };
    const outcome = anyOf([this.node(body, [{ ...state, parameters: argv }], inner), either(exits.function)]);
    const back = new Map(statesOf(outcome).map((end) => [end, { ...end, parameters: state.parameters }]));
    const returned = (states: States): States => states.map((end) => back.get(end) ?? end);
    return { ...outcome, ok: returned(outcome.ok), failed: returned(outcome.failed) };
  }

  expander(state: ShellState, frame: Frame): Expander {
    const substitute = (script: Bash.ParsedScript, from: ShellState): string => {
      const start = this.trace.effects.length;
      const captured = { ...masked(deeper(frame), "ignored"), captured: true };
      const { output } = this.isolated(from, captured, (state, inner) => this.script(script, state, inner));
      return output + readsSince(this.trace, start).map((read) => this.capture(read)).join("");
    };
    return new Expander(state, this.trace, substitute);
  }

  /** A key that is looked up in an environment file is shown only if the text that it goes into is. */
  private capture(read: Read): string {
    read.sealed = true;
    const looksUp = read.lines?.some(({ patterns }) => patterns) && basename(read.target.given).includes("env");
    if (read.concealed || !looksUp) return "";
    read.concealed = true;
    return this.trace.secret({ from: "file", read });
  }

  private script(script: Bash.ParsedScript, state: ShellState, frame: Frame): ShellResult {
    if (script.errors) noteSyntaxErrors(script.source ?? this.source, script, this.trace);
    return this.sequence(script.commands, [state], frame);
  }

  /** A subshell: its traps fire when it ends, and nothing that it sets outlives it. */
  private isolated(
    state: ShellState,
    frame: Frame,
    run: (state: ShellState, frame: Frame) => ShellResult,
  ): ShellResult {
    const inner = { ...frame, exits: { shell: [], function: [], loop: [] } };
    const outcome = run(state.traps.length > 0 ? { ...state, traps: [] } : state, inner);
    for (const end of union(statesOf(outcome), inner.exits.shell)) {
      for (const trap of end.traps) this.evaluate(trap, { ...end, traps: [] }, inner);
    }
    return either([state], outcome.output);
  }

  /** Code that seems unreachable is still judged, from the states before it, in case we are wrong about that. */
  private reachable(node: Node, states: States, otherwise: States, frame: Frame): ShellResult {
    if (states.length > 0) return this.node(node, states, frame);
    this.node(node, otherwise, { ...frame, unreachable: true, exits: { shell: [], function: [], loop: [] } });
    return either([]);
  }

  private sequence(statements: readonly Bash.Statement[], start: States, frame: Frame): ShellResult {
    let outcome = either(start);
    let last = start;
    let output = "";
    for (const [index, { command, background }] of statements.entries()) {
      const states = statesOf(outcome);
      outcome = this.reachable(command, states, last, masked(frame, maskingInSequence(statements, index, states)));
      if (states.length > 0) last = states;
      output += outcome.output;
      if (background) outcome = either(states);
      else if (command.type !== "AndOr" && statements.length > 1 && outcome.ok.length > 0) {
        outcome = {
          ...outcome,
          failed: outcome.failed.filter((state) => !state.errexit || outcome.ok.includes(state)),
        };
      }
    }
    return { ...outcome, output };
  }

  private node(node: Node, states: States, outer: Frame): ShellResult {
    this.trace.spend();
    const frame = node.type === "Command" || node.type === "CompoundList"
      ? outer
      : masked(deeper(outer), BRANCHING.includes(node.type) ? "conditional" : undefined);
    switch (node.type) {
      case "CompoundList":
        return this.sequence(node.commands, states, frame);
      case "BraceGroup":
        return this.node(node.body, states, frame);
      case "AndOr":
        return this.andOr(node, states, frame);
      case "If":
        return this.conditional(node, states, frame);
      case "While":
        return this.whileLoop(node, states, frame);
      default:
        return anyOf(states.map((state) => {
          try {
            return this.fromState(node, state, frame);
          } catch (error) {
            if (error instanceof Aborted) return either([]);
            throw error;
          }
        }));
    }
  }

  private fromState(node: Node, state: ShellState, frame: Frame): ShellResult {
    if (node.type === "Command") return runSimpleCommand(node, state, frame, this);
    const expander = this.expander(state, frame);
    switch (node.type) {
      case "Pipeline":
        return this.pipeline(node, state, frame);
      case "Subshell":
      case "Coproc":
        return this.isolated(state, frame, (start, inner) => this.node(node.body, [start], inner));
      case "Redirected":
        return redirected(node.redirects, expander, frame, this, (inner) => this.node(node.command, [state], inner));
      case "Function":
        this.trace.spend(state.functions.size >> 4);
        return either([{ ...state, functions: new Map(state.functions).set(node.name.value, node.body) }]);
      case "For":
      case "Select": {
        const items = node.wordlist?.flatMap((word) => expander.fields(word)) ?? state.parameters?.slice(1) ??
          [UNKNOWN];
        const name = node.name.value;
        return this.loop(
          items,
          [state],
          frame,
          (item, states, inner) => this.node(node.body, states.map((each) => withVariable(each, name, [item])), inner),
        );
      }
      case "ArithmeticFor":
        for (const part of [node.initialize, node.test, node.update]) if (part) expander.visit(part);
        return this.loop([1, 2], [expander.state], frame, (_, states, inner) => this.node(node.body, states, inner));
      case "Case": {
        const chosen = this.trace.follower && chosenBranch(node, expander);
        if (chosen) return chosen[0] ? this.node(chosen[0].body, [state], frame) : either([state]);
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) expander.visit(word);
        return anyOf([either([state]), ...node.items.map(({ body }) => this.node(body, [state], frame))]);
      }
      case "TestCommand": {
        const truth = this.trace.follower && truthOfTest(node.expression, expander);
        if (truth !== undefined) return settled(truth, state);
        const negated = node.expression.type === "TestNot" && node.expression.negations.length % 2 === 1;
        const test = node.expression.type === "TestNot" ? node.expression.operand : node.expression;
        if (test.type === "TestUnary") {
          return this.invoke(
            ["test", ...negated ? ["!"] : [], test.operator, expander.text(test.operand)],
            state,
            frame,
          );
        }
        expander.visit(node);
        return either([state]);
      }
      default:
        expander.visit(node);
        return either([state]);
    }
  }

  private andOr(chain: Bash.AndOr, states: States, frame: Frame): ShellResult {
    const { commands, operators } = chain;
    const masking = maskingInChain(chain);
    return commands.slice(1).reduce((left, command, index) => {
      const and = operators[index] === "&&";
      const right = this.reachable(
        command,
        and ? left.ok : left.failed,
        union(statesOf(left), states).slice(0, 1),
        masked(frame, masking[index + 1]),
      );
      const output = left.output + right.output;
      return and
        ? { ok: right.ok, failed: union(left.failed, right.failed), output }
        : { ok: union(left.ok, right.ok), failed: right.failed, output };
    }, this.node(commands[0]!, states, masked(frame, masking[0])));
  }

  private pipeline({ commands, prefixes }: Bash.Pipeline, state: ShellState, outer: Frame): ShellResult {
    const negated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
    const frame = masked(outer, negated ? "ignored" : undefined);
    let outcome = either([state]);
    if (commands.length === 1) outcome = this.node(commands[0]!, [state], frame);
    else {
      let stage = { ...frame, captured: true, piped: frame.piped ?? [] };
      for (const command of commands) {
        const start = this.trace.effects.length;
        const filters = stage.piped.map(({ lines }) => lines);
        const lost = command !== commands.at(-1) && !state.pipefail;
        outcome = this.isolated(
          state,
          masked(stage, lost ? "piped" : undefined),
          (from, inner) => this.node(command, [from], inner),
        );
        stage.piped.forEach((read, index) => read.sealed ||= read.lines === filters[index]);
        stage = {
          ...stage,
          stdin: outcome.output,
          piped: [...stage.piped, ...readsSince(this.trace, start)].slice(-50),
        };
      }
    }
    return negated ? { ...outcome, ok: outcome.failed, failed: outcome.ok } : outcome;
  }

  private conditional(node: Bash.If, states: States, frame: Frame): ShellResult {
    const branches: ShellResult[] = [];
    let remaining = states;
    for (const { clause, then } of [node, ...node.elif]) {
      const test = this.reachable(clause, remaining, states, frame);
      const branch = this.reachable(then, test.ok, states, frame);
      branches.push({ ...branch, output: secretMarksIn(test.output) + branch.output });
      remaining = test.failed;
    }
    return anyOf([...branches, node.else ? this.reachable(node.else, remaining, states, frame) : either(remaining)]);
  }

  /** Once for each line of known input; otherwise twice, which shows what one round does to the next. */
  private whileLoop({ clause, body, kind }: Bash.While, start: States, frame: Frame): ShellResult {
    const lines = frame.stdin?.split(/[\n\0]/).filter(Boolean) ?? [];
    const rounds = lines.length > 0 ? lines : [frame.stdin, frame.stdin];
    return this.loop(rounds, start, frame, (stdin, states, inner) => {
      const test = this.node(clause, states, { ...inner, stdin });
      const round = this.reachable(body, kind === "while" ? test.ok : test.failed, states, inner);
      return anyOf([round, either(kind === "while" ? test.failed : test.ok)]);
    });
  }

  private loop<Item>(
    items: readonly Item[],
    start: States,
    frame: Frame,
    round: (item: Item, states: States, frame: Frame) => ShellResult,
  ): ShellResult {
    let states = start;
    let output = "";
    for (const item of items) {
      const exits = { ...frame.exits, loop: [] };
      const outcome = round(item, states, { ...frame, exits });
      const next = union(statesOf(outcome), exits.loop);
      if (next.length > 0) states = next;
      output += outcome.output;
    }
    return either(states, output);
  }
}
