// Wildcard matching with no backtracking blow-up: at worst, pattern length times text length.

const STAR = Symbol();
type Token<Item> = typeof STAR | ((item: Item) => boolean);

function matchTokens<Item>(tokens: readonly Token<Item>[], items: ArrayLike<Item>): boolean {
  let token = 0;
  let retry: { token: number; item: number } | undefined;
  for (let item = 0; item < items.length;) {
    const test = tokens[token];
    if (test === STAR) retry = { token: ++token, item };
    else if (test?.(items[item]!)) {
      token++;
      item++;
    } else if (retry) {
      token = retry.token;
      item = ++retry.item;
    } else return false;
  }
  return tokens.slice(token).every((test) => test === STAR);
}

function bracket(body: string): (char: string) => boolean {
  if (body.includes("[:")) return () => true;
  const negated = body[0] === "!" || body[0] === "^";
  const ranges = [...body.slice(negated ? 1 : 0).matchAll(/\\?(.)(?:-\\?(.))?/gs)];
  return (char) => negated !== ranges.some(([, from, to]) => char >= from! && char <= (to ?? from!));
}

/** Matches a whole text against `*`, `?`, `[a-z]`, and `!(a|b)` or `@(a|b)` as the entire pattern. */
export function globMatcher(pattern: string): (text: string) => boolean {
  const group = /^([!@+*?])\(([^()]*)\)$/.exec(pattern);
  if (group) {
    const options = group[2]!.split("|").map(globMatcher);
    return (text) => options.some((matches) => matches(text)) !== (group[1] === "!");
  }
  const parts = pattern.match(/\\.|[!@+*?]\([^()]{0,200}\)|\[[!^]?\]?(?:\[:\w{1,9}:\]|[^\]]){0,60}\]|./gs) ?? [];
  const tokens = parts.map((part): Token<string> => {
    if (part === "*" || (part[1] === "(" && part.length > 2 && part[0] !== "[")) return STAR;
    if (part === "?") return () => true;
    if (part[0] === "[" && part.length > 2) return bracket(part.slice(1, -1));
    return (char) => char === part.at(-1);
  });
  return (text) => matchTokens(tokens, text);
}

export function matchesGlob(pattern: string, text: string): boolean {
  return globMatcher(pattern)(text);
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[(]/g, "\\$&");
}

export function hasWildcard(pattern: string): boolean {
  return /[*?[]|[!@+]\(/.test(pattern.replace(/\\./gs, ""));
}

/** Whether a path, or a directory above it, fits the pattern. `*` stays within a name and `**` spans directories. */
export function matchesPath(pattern: string, path: string): boolean {
  const segments = pattern.split("/").filter((segment) => segment !== "" && segment !== ".");
  const tokens = segments.map((segment): Token<string> => segment === "**" ? STAR : globMatcher(segment));
  return matchTokens([...tokens, STAR], path.split("/").filter(Boolean));
}
