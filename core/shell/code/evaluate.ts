// Follows a program far enough to learn which paths and commands reach its calls. Every branch is taken, a loop's
// body is read once with all its items at a time, and a function's body is read at each call.
import { dirname } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { derivedFrom, firstOpenMark, isKnown, UNKNOWN } from "../marks.ts";
import { LimitExceeded } from "../trace.ts";
import { applyFunction } from "./library.ts";
import { type FunctionNode, MAX_NESTING, type Node, TOO_DEEP } from "./syntax.ts";
import { anyOf, eachOf, listOf, NOTHING, optionsOf, recordOf, textOf, type Value } from "./values.ts";
import * as values from "./values.ts";

/** Calls and joins multiply the work of a short program, so each value is charged by its size. */
const [STEPS_A_NODE, STEPS_A_PART, STEPS_A_CHAR] = [0.2, 0.02, 0.0002];
const TAKES_CALLBACK = /(^|\.)(forEach|map|flatMap|filter|some|every|find|then)$/;

/** The names of a program, or of one call of a function in it. */
interface Scope {
  names: Map<string, Value>;
  globals: Set<string>;
  returned: Value[];
  outer?: Scope;
}

const scopeIn = (outer?: Scope): Scope => ({ names: new Map(), globals: new Set(), returned: [], outer });

function holderOf(name: string, scope: Scope): Scope {
  return scope.names.has(name) || !scope.outer ? scope : holderOf(name, scope.outer);
}

/** Numbers are known by their name alone, since no arithmetic is done. */
function keyOf({ name, texts }: Value): string {
  if (/^\d+$/.test(name)) return name;
  return texts.length === 1 && isKnown(texts[0]!) ? texts[0]! : UNKNOWN;
}

class Evaluator {
  private scope = scopeIn();
  private depth = 0;
  private readonly running = new Set<FunctionNode>();
  private readonly called = new Set<FunctionNode>();
  private readonly defined = new Map<FunctionNode, Scope>();

  constructor(private call: Call) {}

  run(program: Node): void {
    this.value(program);
    // Something that we do not follow may call these. In a file on disk, they are as likely a server's or a library's.
    if (this.call.frame.source) return;
    for (const [node, scope] of this.defined) if (!this.called.has(node)) this.enter(node, scope, []);
  }

  private value(node: Node): Value {
    if (++this.depth > MAX_NESTING) throw new LimitExceeded(TOO_DEEP);
    const value = this.compute(node);
    this.depth--;
    const parts = value.texts.length + (value.items?.length ?? value.fields?.size ?? 0);
    const makesText = node.kind === "operator" || node.kind === "template" || node.kind === "call";
    const chars = value.texts.reduce((sum, { length }) => sum + length, 0);
    this.call.trace.spend(STEPS_A_NODE + parts * STEPS_A_PART + chars * STEPS_A_CHAR * (makesText ? 10 : 1));
    return value;
  }

  private compute(node: Node): Value {
    switch (node.kind) {
      case "text":
        return textOf([node.text]);
      case "name":
        return holderOf(node.text, this.scope).names.get(node.text) ?? this.builtIn(node.text);
      case "module":
        return values.moduleValue(node.text);
      case "global":
        this.scope.globals.add(node.text);
        return NOTHING;
      case "block":
        return node.parts.reduce((_, part) => this.value(part), NOTHING);
      case "either":
        return this.either(node.parts);
      case "template":
        return values.joined(node.parts.map((part) => this.value(part)), "");
      case "list":
        return listOf(this.all(node.parts));
      case "record":
        return recordOf(this.all(node.parts));
      case "spread":
      case "each":
        return eachOf(this.value(node.value));
      case "return":
        this.scope.returned.push(this.value(node.value));
        return NOTHING;
      case "assign":
        return this.assign(node.left, this.value(node.right));
      case "entry":
        return { keyword: keyOf(this.value(node.left)), ...values.positional(this.value(node.right)) };
      case "member":
        return values.memberOf(this.call, this.value(node.left), keyOf(this.value(node.right)));
      case "operator":
        return values.operate(node.sign, this.value(node.left), this.value(node.right));
      case "call":
        return this.callOf(node.callee, node.args);
      case "function": {
        const { scope } = this;
        this.defined.set(node, scope);
        return { ...NOTHING, invoke: (args, self) => this.enter(node, scope, args, self) };
      }
    }
  }

  private builtIn(name: string): Value {
    const { frame: { source }, state: { cwd } } = this.call;
    if (source && /^__file(__|name)$/.test(name)) return textOf([source]);
    return name === "__dirname" ? textOf([source ? dirname(source) : cwd]) : { ...NOTHING, name };
  }

  private all(nodes: readonly Node[]): Value[] {
    return nodes.flatMap((node) => node.kind === "spread" ? values.spread(this.value(node.value)) : this.value(node));
  }

  /** Afterwards a name holds what any of the branches left in it. */
  private either(branches: readonly Node[]): Value {
    if (branches.length === 0) return textOf([]);
    const { scope } = this;
    const before = scope.names;
    const ends = branches.map((branch) => {
      this.call.trace.spend(before.size * STEPS_A_PART);
      scope.names = new Map(before);
      return { value: this.value(branch), names: scope.names };
    });
    const changed = ends.flatMap(({ names }) =>
      [...names.keys()].filter((name) => names.get(name) !== before.get(name))
    );
    for (const name of new Set(changed)) {
      this.call.trace.spend(ends.length * STEPS_A_PART);
      scope.names.set(name, anyOf(ends.flatMap(({ names }) => names.get(name) ?? [])));
    }
    return anyOf(ends.map(({ value }) => value));
  }

  private assign(target: Node, value: Value): Value {
    if (target.kind === "name") {
      const holder = this.scope.globals.has(target.text) ? holderOf(target.text, this.scope) : this.scope;
      // Whether the function that changes an outer name has run by the time of its use is not known.
      const earlier = holder === this.scope ? undefined : holder.names.get(target.text);
      holder.names.set(target.text, earlier ? anyOf([earlier, value]) : value);
    } else if (target.kind === "member") {
      const [owner, key] = [this.value(target.left), keyOf(this.value(target.right))];
      for (const option of optionsOf(owner)) values.setMember(option, key, value);
    } else if (target.kind === "assign") {
      const isMissing = value.texts.length === 0 && !value.items && !value.fields;
      this.assign(target.left, isMissing ? this.value(target.right) : value);
    } else if (target.kind === "list" || target.kind === "record") {
      for (const [index, part] of target.parts.entries()) {
        const key = part.kind === "entry" ? keyOf(this.value(part.left)) : String(index);
        if (part.kind === "spread") {
          this.assign(
            part.value,
            anyOf(optionsOf(value).map((one) => one.items ? listOf(one.items.slice(index)) : one)),
          );
        } else this.assign(part.kind === "entry" ? part.right : part, values.memberOf(this.call, value, key));
      }
    }
    return value;
  }

  private enter(node: FunctionNode, outer: Scope, args: readonly Value[], self?: Value): Value {
    if (this.running.has(node)) return NOTHING;
    this.running.add(node);
    this.called.add(node);
    this.call.trace.spend(1 + node.parameters.length * (1 + args.length) * STEPS_A_PART);
    const caller = this.scope;
    const scope = this.scope = scopeIn(outer);
    const [first] = node.parameters;
    const takesSelf = first?.kind === "name" && /^(self|cls)$/.test(first.text);
    if (self) scope.names.set("this", self);
    const given = [...self && takesSelf ? [self] : [], ...args.filter(({ keyword }) => !keyword)];
    const named = recordOf(args);
    for (const [index, parameter] of node.parameters.entries()) {
      if (parameter.kind === "spread") {
        const { value: rest } = parameter;
        if (rest.kind === "record") this.assign(rest.parts[0]!, named);
        else this.assign(rest, listOf(given.splice(index)));
        continue;
      }
      const target = parameter.kind === "assign" ? parameter.left : parameter;
      const value = given[index] ?? (target.kind === "name" ? named.fields!.get(target.text) : undefined);
      this.assign(target, value ?? (parameter.kind === "assign" ? this.value(parameter.right) : NOTHING));
    }
    this.value(node.body);
    this.scope = caller;
    this.running.delete(node);
    return anyOf(scope.returned);
  }

  private callOf(callee: Node, argNodes: readonly Node[]): Value {
    const owner = this.value(callee.kind === "member" ? callee.left : callee);
    const key = callee.kind === "member" ? keyOf(this.value(callee.right)) : undefined;
    const args = this.all(argNodes);
    return anyOf(
      optionsOf(owner).flatMap((option) =>
        key === undefined
          ? this.apply(option, NOTHING, args)
          : optionsOf(values.memberOf(this.call, option, key)).map((method) => this.apply(method, option, args))
      ),
    );
  }

  private apply(callee: Value, receiver: Value, args: readonly Value[]): Value {
    this.call.trace.spend(1 + args.length * STEPS_A_PART);
    if (callee.invoke) return callee.invoke(args, receiver.fields && receiver);
    if (callee.fields) {
      const instance = recordOf([...values.spread(callee), ...args]);
      (callee.fields.get("__init__") ?? callee.fields.get("constructor"))?.invoke?.(args, instance);
      return instance;
    }
    const { name } = callee;
    if (/\bchdir$/.test(name)) this.call = this.callIn(args[0]?.texts[0]);
    const cwd = args.map((arg) => arg.keyword === "cwd" ? arg : arg.fields?.get("cwd")).find(Boolean);
    const result = applyFunction(this.callIn(cwd?.texts[0]), name, receiver, args);
    if (TAKES_CALLBACK.test(name) && args[0]) {
      // Python's `map` takes the items after the function.
      const source = args[1] ?? receiver;
      const isPromise = name.endsWith("then");
      const made = this.apply(args[0], NOTHING, [isPromise ? receiver : eachOf(source)]);
      if (isPromise) return made;
      return /map$/i.test(name) ? listOf([made]) : name.endsWith("filter") && source.items ? source : result;
    }
    for (const { invoke } of args) invoke?.([textOf([derivedFrom(...result.texts)])]);
    return result;
  }

  /** A directory that cannot be followed is nearly always the script's own, so it counts as no change. */
  private callIn(directory = UNKNOWN): Call {
    return firstOpenMark(directory) < 0 ? this.call.in(directory) : this.call;
  }
}

export function evaluate(call: Call, program: Node): void {
  new Evaluator(call).run(program);
}
