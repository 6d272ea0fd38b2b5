// Whether what a call would show holds a secret. Content decides where it can be known, and otherwise the key asked for.
import { entriesOf, secretLines, secretTest } from "../secrets/values.ts";
import { type Effect, type LineFilter, reaches, type Read, type Secret } from "../shell/effects.ts";
import { isKnown } from "../shell/marks.ts";
import { isSecretVariable } from "../shell/variables.ts";
import {
  candidatesUnder,
  exampleFor,
  isCredentialDirectory,
  isCredentialFile,
  isDotenvName,
  isSettingsFile,
} from "./credentials.ts";
import type { Site } from "./site.ts";

/** A file that reads as this long may have been cut short. */
const HEAD_BYTES = 65_000;
/** One word selects every key that holds it, so it must say what kind of setting that is. */
const SETTING_WORD =
  /^(cors|ports?|host(name)?|path|home|env|debug|log|level|mode|model|region|origins?|proxy|lang|locale|tz|shell|term|version|timeout|node|python|java|images?|volumes?)$/i;
/** A name that ends so may be the start of a secret's. */
const OPEN_ENDED = /(^|_)(api|access|client|private|login|auth|oauth|admin|root|master|signing|webhook|app|db|)$/i;

/** The plain words of each alternative in the patterns. */
function keysIn(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => pattern.split(/\\?\||\n/))
    .map((key) => key.replace(/\\[bs<>]\*?|\\?[()]|^\^|=.*|\$$/g, ""));
}

function asksForHarmlessKeys(filters: readonly LineFilter[]): boolean {
  const isHarmless = (key: string): boolean =>
    /^\w+$/.test(key) && !isSecretVariable(key) && (key.includes("_") ? !OPEN_ENDED.test(key) : SETTING_WORD.test(key));
  return filters.some(({ patterns, namesOnly }) => namesOnly || patterns && keysIn(patterns).every(isHarmless));
}

/** Whether a filter over a container's description is after its variables, or picks nothing out. */
function keepsVariables({ patterns, around = patterns, query, byPosition }: LineFilter): boolean {
  if (query !== undefined) return /\.Env\b(?!.*(select|test))|^\.(\[0?\])? ?\|? ?(\.?Config)?$|^$/.test(query);
  return around ? keysIn(around).some((key) => /^\W*env\W*$|pass|secret|token/i.test(key)) : !byPosition;
}

/** The numbers, from 1, of the lines that come through. */
function selected(lines: readonly string[], filters: readonly LineFilter[]): number[] {
  return filters.reduce((numbers, { keeps }) => {
    const left = numbers.map((number) => lines[number - 1]!);
    return numbers.filter((_, at) => keeps(left, at));
  }, lines.map((_, at) => at + 1));
}

function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

function showsSecret(text: string, filters: readonly LineFilter[], example: () => string): boolean {
  const numbers = selected(linesOf(text), filters);
  const secret = numbers.length > 0 ? secretLines(text, example()) : undefined;
  return numbers.some((number) => secret!.has(number));
}

/** Judges one effect of a call. */
export class Exposure {
  /** Whether line numbers in a file may differ from those of `contentOf`. */
  private reordered = false;

  constructor(private readonly site: Site, private readonly effects: readonly Effect[], private readonly at: Effect) {}

  /** The file whose secret a read would show, if any. */
  ofRead({ target, recursive, lines }: Read): string | undefined {
    const { world, options: { isExcepted } } = this.site;
    const { path, select, loose, given } = target;
    const filters = lines ?? [];
    if (path === undefined || loose) {
      const isHarmless = isDotenvName(given) && asksForHarmlessKeys(filters);
      return isCredentialFile(given, world) && !isHarmless ? given : undefined;
    }
    if (isCredentialDirectory(path, world) && recursive && !select) return path;
    if (!select && isCredentialFile(path, world)) {
      const isByLine = isSettingsFile(path, world) || filters.some(({ namesOnly }) => namesOnly);
      return !isByLine || this.inSettings(path, filters) ? path : undefined;
    }
    if (!select && (!recursive || world.files.kind(path) === "file")) {
      // A link is as secret as its name says.
      const isLinked = isDotenvName(given) && !isDotenvName(path) && world.files.kind(path) === "file";
      return isLinked && this.inSettings(path, filters) ? given : undefined;
    }
    if (!select && !lines) return undefined;
    // The checks that may start git come last.
    return candidatesUnder(path, world).find((file) =>
      !isExcepted(file) && (!select || reaches(target, false, file)) &&
      (isSettingsFile(file, world)
        ? this.inSettings(file, filters)
        : selected(linesOf(world.files.head(file) ?? ""), filters).length > 0) &&
      (select !== undefined || recursive!(file)) && isCredentialFile(file, world)
    );
  }

  /** What would be shown, as the object of a sentence. */
  ofSecret(secret: Secret): string | undefined {
    switch (secret.from) {
      case "command":
        return "a secret";
      case "variable":
        return this.inVariable(secret.name, secret.files) ?? secret.inherited
          ? `the secret in $${secret.name}`
          : undefined;
      case "file": {
        const file = this.ofRead(secret.read);
        return file && `a secret from ${this.site.name(file)}`;
      }
      case "description":
        return secret.lines.every(keepsVariables) ? "a container's variables, which may hold secrets" : undefined;
      case "settings":
        return this.inListing(secret) ? "variables that may hold secrets" : undefined;
    }
  }

  /** What a file will hold by then. It is not `sure` if it cannot be read whole, or the call changes it in unknown ways. */
  private contentOf(path: string, end?: number): { text: string; sure: boolean } {
    const head = this.site.world.files.head(path);
    let text = head ?? "";
    let sure = head !== undefined && new TextEncoder().encode(head).length < HEAD_BYTES;
    for (const [index, effect] of this.effects.entries()) {
      if (effect === this.at || index === end) break;
      if (effect.kind !== "write" || effect.mode === "permissions" || !reaches(effect.target, false, path)) continue;
      this.site.world.checkTime?.();
      const { mode, content, copyOf } = effect;
      const added = copyOf?.path !== undefined && !copyOf.select
        ? this.contentOf(copyOf.path, index)
        : { text: content ?? "", sure: mode !== "edit" && content !== undefined && isKnown(content) };
      // The write may be on a branch that is not taken, so what was there still counts.
      sure = added.sure && (sure || (text === "" && this.site.world.files.kind(path) === undefined));
      if (added.sure) text = text === "" ? added.text : `${text.replace(/\n$/, "")}\n${added.text}`;
      if (mode === "replace" && head !== undefined) this.reordered = true;
    }
    return { text, sure };
  }

  private inSettings(path: string, filters: readonly LineFilter[]): boolean {
    const { text, sure } = this.contentOf(path);
    const usable = this.reordered ? filters.filter(({ byPosition }) => !byPosition) : filters;
    return showsSecret(text, usable, () => exampleFor(path, this.site.world)) ||
      (!sure && !asksForHarmlessKeys(filters));
  }

  /** Undefined when none of the loaded files sets it. */
  private inVariable(name: string, files: readonly string[], seen = new Set<string>()): boolean | undefined {
    if (seen.has(name)) return false;
    seen.add(name);
    const values = files.flatMap((file) =>
      entriesOf(this.contentOf(file).text).filter((entry) => entry.name === name)
        .map(({ value }) => this.site.options.isExcepted(file) ? "" : value)
    );
    if (values.length === 0) return undefined;
    const isSecret = secretTest(files.map((file) => exampleFor(file, this.site.world)).join("\n"));
    return values.some((value) =>
      isSecret({ name, value }) ||
      [...value.matchAll(/\$\{?(\w+)/g)].some(([, other]) =>
        this.inVariable(other!, files, seen) ?? isSecretVariable(other!)
      )
    );
  }

  private inListing({ lines: filters, local, drawsOn, isTable }: Extract<Secret, { from: "settings" }>): boolean {
    const { world, options: { isExcepted } } = this.site;
    const holdsOne = (file: string, picks: readonly LineFilter[]): boolean =>
      !isExcepted(file) && world.files.kind(file) === "file" && this.inSettings(file, picks);
    if (filters.some(({ namesOnly }) => namesOnly) && !isTable) return false;
    if (drawsOn && !drawsOn.some((file) => holdsOne(file, []))) return false;
    if (!local) return !asksForHarmlessKeys(filters.filter(({ namesOnly }) => !namesOnly));
    // The agent's shell may hold more than the hook's, so a list must be narrowed to names that are no secret's.
    if (!filters.some(({ patterns }) => patterns?.every((each) => !keysIn([each]).some(isOpenKey)))) return true;
    const picks = filters.filter(({ byPosition }) => !byPosition);
    const variables = [
      ...Object.entries(world.environment?.() ?? {}).filter(([name, value]) => isSecretVariable(name, value)),
      ...local.holders.map((name) => [name, ""]),
    ];
    return selected(variables.map(([name, value]) => `${name}=${value}`), picks).length > 0 ||
      local.files.some((file) => isCredentialFile(file, world) && holdsOne(file, picks));
  }
}

/** Whether a pattern asks for a secret's name, or for no name at all. */
function isOpenKey(key: string): boolean {
  const name = key.replace(/\W+/g, "_").replace(/^_+|_+$/g, "");
  return name.length < 2 || isSecretVariable(name) || isSecretVariable(`A_${name}`);
}
