const DESTRUCTIVE = /(^|_)(delete|destroy|purge|drop|wipe|truncate|terminate)(_|$)/;
/** Tidying a conversation loses nothing that matters. */
const SLIGHT = /comment|reaction|review|label|draft|cache/;

/** Names the first mutation in a request's body that destroys something. */
export function destructiveMutation(body: string): string | undefined {
  const start = body.replaceAll("\\n", "  ").search(/\bmutation\b[\w\s]{0,100}[({]/);
  if (start < 0) return undefined;
  const text = body.slice(start).replaceAll("\\n", " ");
  let depth = 0;
  let inArguments = 0;
  for (const [token] of text.matchAll(/[{}()]|\w+/g)) {
    if (token === "(" || token === ")") inArguments += token === "(" ? 1 : -1;
    else if (inArguments > 0) continue;
    else if (token === "{") depth++;
    else if (token === "}") {
      if (--depth <= 0) break;
    } else if (depth === 1) {
      const name = token.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
      if (DESTRUCTIVE.test(name) && !SLIGHT.test(name)) return `the mutation ${token}`;
    }
  }
  return undefined;
}
