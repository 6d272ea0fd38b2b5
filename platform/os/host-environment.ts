// The launcher changes some variables for our own sake. Programs that we start must get the host's back.

/** `TLC_OUTER_<NAME>` is `=` followed by the value that the launcher found, or `-` if there was none. */
export const OUTER_PREFIX = "TLC_OUTER_";

/** The environment as it was before the launcher. Pass it with `clearEnv`. */
export function hostEnvironment(): Record<string, string> {
  const variables = Deno.env.toObject();
  for (const [key, saved] of Object.entries(variables)) {
    if (!key.startsWith(OUTER_PREFIX)) continue;
    const name = key.slice(OUTER_PREFIX.length);
    delete variables[key];
    if (saved.startsWith("=")) variables[name] = saved.slice(1);
    else delete variables[name];
  }
  return variables;
}

/** One variable of `hostEnvironment`, without reading them all. */
export function hostVariable(name: string): string | undefined {
  const saved = Deno.env.get(OUTER_PREFIX + name);
  if (saved === undefined) return Deno.env.get(name);
  return saved.startsWith("=") ? saved.slice(1) : undefined;
}
