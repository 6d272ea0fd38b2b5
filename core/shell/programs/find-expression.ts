// find's expression language. Tests that depend on more than a path's name and type may go either way.
import { globMatcher } from "../../lib/glob.ts";
import { basename } from "../../lib/paths.ts";
import { replaceMarks } from "../marks.ts";
import { words } from "../options.ts";
import { plainMatcher } from "../regex.ts";
import { LimitExceeded } from "../trace.ts";

export interface Entry {
  /** The path as find would print it. */
  printed: string;
  isDirectory: boolean;
}

export interface FindAction {
  kind: "print" | "delete" | "exec" | "prune";
  argv: string[];
}

/** Undefined means "may be either". `reach` hears of each action that could run, and whether it surely does. */
type Test = (entry: Entry, sure: boolean, reach: (action: FindAction, sure: boolean) => void) => boolean | undefined;

const ONE_ARGUMENT =
  `-amin -anewer -atime -cmin -cnewer -ctime -fls -fprint -fstype -gid -group -ilname -inum -links -lname -mmin
   -mtime -newer -newermt -perm -samefile -uid -user`;
const ALWAYS_TRUE = "-true -depth -xdev -mount -follow -daystart -noleaf -ls -quit";
const MAX_TERMS = 1000;

function chain(left: Test, right: Test, decisive: boolean): Test {
  return (entry, sure, reach) => {
    const first = left(entry, sure, reach);
    if (first === decisive) return decisive;
    const second = right(entry, sure && first !== undefined, reach);
    return first === undefined && second !== decisive ? undefined : second;
  };
}

export class FindExpression {
  readonly actions: FindAction[] = [];
  minDepth = 0;
  maxDepth = Infinity;
  private readonly test: Test;
  private at = 0;
  private terms = 0;

  constructor(private readonly args: readonly string[], private extendedRegex = false) {
    const whole = args.length > 0 ? this.or() : () => true;
    const acts = this.actions.some(({ kind }) => kind !== "prune");
    this.test = acts ? whole : chain(whole, this.action("print"), false);
  }

  /** Whether the action may run on this entry or, with `surely`, must. */
  reaches(entry: Entry, wanted: (action: FindAction) => boolean, surely = false): boolean {
    let reached = false;
    this.test(entry, true, (action, sure) => reached ||= wanted(action) && (sure || !surely));
    return reached;
  }

  private or(): Test {
    let test = this.and();
    while (this.at < this.args.length && this.args[this.at] !== ")") {
      this.at++;
      test = chain(test, this.and(), true);
    }
    return test;
  }

  private and(): Test {
    let test = this.term();
    while (this.at < this.args.length && !["-o", "-or", ",", ")"].includes(this.args[this.at]!)) {
      test = chain(test, this.term(), false);
    }
    return test;
  }

  private action(kind: FindAction["kind"], argv: string[] = []): Test {
    const action = { kind, argv };
    this.actions.push(action);
    return (_entry, sure, reach) => {
      reach(action, sure);
      return kind === "exec" ? undefined : true;
    };
  }

  private term(): Test {
    if (++this.terms > MAX_TERMS) throw new LimitExceeded("a find expression is too long");
    const word = this.args[this.at++] ?? "-true";
    const argument = (): string => this.args[this.at++] ?? "";
    if (word === "-a" || word === "-and") return this.term();
    if (word === "!" || word === "-not") {
      const inner = this.term();
      return (entry, sure, reach) => {
        const result = inner(entry, sure, reach);
        return result === undefined ? undefined : !result;
      };
    }
    if (word === "(") {
      const inner = this.or();
      this.at++;
      return inner;
    }
    const byName = /^-(i?)(name|path|wholename)$/.exec(word);
    if (byName) {
      const fold = (text: string): string => byName[1] ? text.toLowerCase() : text;
      const matches = globMatcher(fold(replaceMarks(argument(), "*")));
      return ({ printed }) => matches(fold(byName[2] === "name" ? basename(printed) : printed));
    }
    if (word === "-regex" || word === "-iregex") {
      const style = { whole: true, ignoresCase: word === "-iregex" };
      const matches = plainMatcher(argument(), this.extendedRegex ? "extended" : "emacs", style);
      return ({ printed }) => matches?.(printed);
    }
    if (word === "-type" || word === "-xtype") {
      const types = argument();
      return ({ isDirectory }) => types.includes(isDirectory ? "d" : "f");
    }
    if (/^-(exec|ok)(dir)?$/.test(word)) {
      const end = this.args.findIndex((arg, index) =>
        index >= this.at && (arg === ";" || (arg === "+" && this.args[index - 1] === "{}"))
      );
      const argv = this.args.slice(this.at, end < 0 ? undefined : end);
      this.at += argv.length + 1;
      return this.action("exec", argv);
    }
    if (word === "-delete" || word === "-prune") return this.action(word === "-delete" ? "delete" : "prune");
    if (word.startsWith("-print")) return this.action("print", word === "-printf" ? [argument()] : []);
    if (word === "-mindepth") this.minDepth = Number(argument()) || 0;
    else if (word === "-maxdepth") this.maxDepth = Number(argument().replace(/^\D.*/, "Infinity"));
    else if (word === "-regextype") this.extendedRegex = /extended|egrep|awk/.test(argument());
    // Nothing that is empty holds any work.
    else if (word === "-empty") return () => false;
    else if (word === "-size") {
      const empty = /^0c?$/.test(argument());
      return () => empty ? false : undefined;
    } else if (!words(ALWAYS_TRUE).includes(word)) {
      if (words(ONE_ARGUMENT).includes(word)) argument();
      return () => undefined;
    }
    return () => true;
  }
}
