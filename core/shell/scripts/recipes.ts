// Follows `make` and `just` into their recipes.
import { basename, dirname } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { UNKNOWN } from "../marks.ts";
import { withVariable } from "../state.ts";
import { justfileIn, justRecipes } from "./justfile.ts";
import { makeTargets } from "./makefile.ts";

const TERM = /"[^"]*"|'[^']*'|`[^`]*`|[\w-]+\((?:[^()]|\([^()]*\))*\)|[\w-]+|#.*|\S/g;

function assignmentsIn(words: readonly string[]): Map<string, string> {
  return new Map(words.flatMap((word) => {
    const [, name, value = ""] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
    return name ? [[name, value] as const] : [];
  }));
}

function withExports(call: Call, values: ReadonlyMap<string, string>): Call {
  const state = [...values].reduce(
    (before, [name, value]) => withVariable(before, name, [value.includes("$") ? UNKNOWN : value], true),
    call.state,
  );
  return call.with({ state });
}

/** Each line has a shell of its own. */
function runLines(call: Call, body: string, args?: readonly string[]): string {
  return body.split("\n").filter(Boolean).map((line) => call.trace.follower!.run(call, line, args) ?? "").join("");
}

export function runMake(outer: Call): void {
  const follower = outer.trace.follower!;
  const options = outer.options("C f I o W directory file makefile");
  if (options.has("n q t v h just-print dry-run recon question touch version help")) return;
  const start = options.values("C directory").reduce((call, directory) => call.in(directory), outer);
  const folder = follower.folderAt(start);
  if (!folder) return;
  const inherited = [...start.state.variables].filter(([, { exported }]) => exported)
    .map(([name, { values }]) => `${name}=${values[0]}`);
  const given = assignmentsIn([...inherited, ...options.operands]);
  const { file, tasks, goal, isOneShell, exported } = makeTargets(
    folder,
    options.value("f file makefile")?.replace(/^\.\//, ""),
    given,
  );
  follower.checkSize(folder, file);
  const call = withExports(start, exported);
  const seen = new Set<string>();
  const build = (name: string): void => {
    const task = tasks.get(name);
    if (!task || seen.has(name)) return;
    seen.add(name);
    call.trace.spend();
    task.needs.forEach(build);
    if (task.body.trim() === "") return;
    follower.enter(
      follower.label(folder, file, `target ${name}`),
      call,
      () => isOneShell ? follower.run(call, task.body) : runLines(call, task.body),
    );
  };
  const goals = options.operands.filter((word) => !word.includes("=") && !/^\d+$/.test(word));
  (goals.length > 0 ? goals : [goal ?? ""]).forEach(build);
}

/** Strings, variables, `+`, `/` and the functions that name a folder. */
function valueOf(expression: string, scope: ReadonlyMap<string, string>, call: Call, depth = 0): string {
  call.trace.spend();
  const terms = (expression.match(TERM) ?? []).filter((term) => term[0] !== "#");
  if (depth > 16 || terms.includes("if")) return UNKNOWN;
  return terms.map((term) => {
    if (/^["']/.test(term)) return term.slice(1, -1);
    if (/^[+()/]$/.test(term)) return term === "/" ? "/" : "";
    if (/^(justfile|source)_dir(ectory)?\(/.test(term)) return call.state.cwd;
    if (/^home_dir|^env(_var)?\(.HOME.\)/.test(term)) return call.world.places.home;
    const [, name, fallback] = /^env(?:_var_or_default)?\(.(\w+)., *(.*)\)$/.exec(term) ?? [];
    const text = name ? (call.env(name) ?? call.world.env(name)) === undefined && fallback : scope.get(term);
    return text ? valueOf(text, scope, call, depth + 1) : UNKNOWN;
  }).join("");
}

export function runJust(outer: Call): void {
  const follower = outer.trace.follower!;
  const options = outer.options("f d justfile working-directory shell dotenv-path color", { stopAtOperand: true });
  if (options.has("n l s e h V dry-run list show summary dump evaluate variables edit fmt init help version")) return;
  const path = options.value("f justfile");
  const folder = path === undefined ? follower.nearest(outer, justfileIn) : follower.folderAt(outer.in(dirname(path)));
  if (!folder) return;
  const { file, tasks, aliases, variables } = justRecipes(folder, path && basename(path));
  follower.checkSize(folder, file);
  const call = outer.in(options.value("d working-directory") ?? folder.path);
  const literal = (text: string): string => text.includes("'") ? `"${text}"` : `'${text}'`;
  const first = options.operands.findIndex((word) => !/^[\w-]+=/.test(word));
  const words = first < 0 ? [] : options.operands.slice(first);
  for (const [name, value] of assignmentsIn(options.operands.slice(0, first < 0 ? undefined : first))) {
    variables.set(name, literal(value));
  }
  const seen = new Set<string>();
  const run = (name: string, args: readonly string[]): void => {
    const recipe = tasks.get(name);
    const key = [name, ...args].join("\0");
    if (!recipe || seen.has(key)) return;
    seen.add(key);
    call.trace.spend(10);
    const scope = new Map(variables);
    recipe.parameters.forEach(({ name, takesRest, fallback }, at) => {
      const given = takesRest ? args.slice(at).join(" ") : args[at];
      scope.set(name, given ? literal(given) : literal(valueOf(fallback ?? "?", scope, call)));
    });
    recipe.needs.forEach((need, at) => run(need, recipe.passes[at]!.map((arg) => valueOf(arg, scope, call))));
    if (recipe.shebang && !/\b(ba|z|da)?sh\b/.test(recipe.shebang)) return;
    const body = recipe.body.replace(/\{\{([^{}\n]*)\}\}/g, (_, expression) => valueOf(expression, scope, call));
    const parameters = [name, ...args];
    follower.enter(
      follower.label(folder, file, `recipe ${name}`),
      call,
      () => recipe.shebang ? follower.run(call, body, parameters) : runLines(call, body, parameters),
    );
  };
  if (words.length === 0) run([...tasks.keys()].find((name) => !aliases.has(name)) ?? "", []);
  while (words.length > 0) {
    const given = words.shift()!;
    const name = aliases.get(given) ?? given;
    const parameters = tasks.get(name)?.parameters;
    if (!parameters) return;
    run(name, words.splice(0, parameters.at(-1)?.takesRest ? words.length : parameters.length));
  }
}
