// Tokens from the config of Tailwind 3, which is read and never run.
import { childrenOf, keyOf, type Node, parseScript } from "./syntax.ts";
import { tailwindDefaults } from "./tailwind-defaults.ts";
import { type Source, tokensOf } from "./tokens.ts";
import type { Kind } from "./values.ts";

const SCALES: Record<string, Kind> = { colors: "color", fontSize: "fontSize", spacing: "spacing" };
/** `theme("colors.red")` and `withOpacity("--brand")` stand for tokens that are read elsewhere. */
const REFERENCE = /^theme\(|^[\w$]+\(\s*["'`](?:var\()?--/;
/** Tailwind's own defaults, or a file that is read for tokens in its own right. */
const KNOWN_IMPORT =
  /^(?:import[^"']*|(?:[^=]*=\s*)?require\()["'](?:tailwindcss\/|[^"']*(?:tailwind[.-](?:config|preset)|tokens\.json))/;
const MAX_DEPTH = 12;

function kindOf(section: string): Kind | undefined {
  if (Object.hasOwn(SCALES, section)) return SCALES[section];
  return section.endsWith("Color") ? "color" : /^(?:padding|margin|gap|space)$/.test(section) ? "spacing" : undefined;
}

export function readTailwindConfig(text: string, path: string): Source {
  const head = ({ from, to }: Node): string => text.slice(from, Math.min(to, from + 200));
  const constants = new Map<string, Node>();
  const imported = new Set<string>();
  const themes: Node[] = [];
  parseScript(text, path).iterate({
    enter({ node }) {
      if (
        /^(?:Import|Variable)Declaration$/.test(node.name) && KNOWN_IMPORT.test(head(node))
      ) {
        for (const name of head(node).split(/=|\bfrom\b/)[0]!.match(/[\w$]+/g) ?? []) imported.add(name);
      } else if (node.name === "VariableDeclaration") {
        const parts = childrenOf(node);
        const value = parts[parts.findIndex(({ name }) => name === "Equals") + 1];
        if (parts[1] && value) constants.set(head(parts[1]), value);
      } else if (node.name === "Property" && keyOf(node, text) === "theme") {
        themes.push(node);
        return false;
      }
    },
  });

  const source: Required<Pick<Source, "tokens" | "gaps">> = { tokens: [], gaps: [] };
  const [defined, replaced, keeps] = [new Set<string>(), new Set<string>(), new Set<Kind>()];
  // For each kind, a constant is read once however often it is spread, and one gap is named.
  const seen = new Set<string>();

  /** `keys` lead from the theme to the node, without `extend`. */
  function walk(node: Node | undefined, keys: string[], extend: boolean, depth: number): void {
    const kind = keys.length > 0 ? kindOf(keys[0]!) : undefined;
    if (!node || depth > MAX_DEPTH || (keys.length > 0 && !kind)) return;
    const next = (child: Node | undefined, path = keys, extending = extend): void =>
      walk(child, path, extending, depth + 1);
    if (keys.length === 1 && !extend) replaced.add(keys[0]!);
    const [parts, written] = [childrenOf(node), head(node)];
    const root = /^[\w$]*/.exec(written)![0];
    if (node.name === "ObjectExpression") {
      for (const property of parts.filter(({ name }) => name === "Property")) {
        const [key, value] = [keyOf(property, text), childrenOf(property).at(-1)];
        if (key === "extend" && keys.length === 0) next(value, keys, true);
        else next(value, key === "..." ? keys : [...keys, key]);
      }
    } else if (node.name === "String" || node.name === "TemplateString") {
      const name = `${keys[0]}.${keys.slice(1).join("-")}`;
      const value = written.slice(1, -1).replace("<alpha-value>", "1");
      defined.add(name);
      for (const token of tokensOf(name, value, kind)) source.tokens.push({ ...token, scale: `${keys[0]}.` });
    } else if (/^(?:Array|Parenthesized)Expression$/.test(node.name)) next(parts[1]);
    else if (node.name === "ArrowFunction" && parts.at(-1)?.name !== "Block") next(parts.at(-1));
    else if (node.name === "BinaryExpression" && /^(?:as|satisfies)$/.test(parts[1]?.name ?? "")) next(parts[0]);
    else if (constants.has(root) && node.name !== "CallExpression") {
      if (seen.has(`${kind} ${root}`)) return;
      seen.add(`${kind} ${root}`);
      // Of `brand[500]`, the whole of `brand` is taken.
      next(constants.get(root), root === written ? keys : [...keys.slice(0, 1), root]);
    } else if (imported.has(root) || KNOWN_IMPORT.test(written)) {
      for (const kept of kind ? [kind] : Object.values(SCALES)) keeps.add(kept);
    } else if (node.name !== "Number" && !REFERENCE.test(written) && !seen.has(`${kind}`)) {
      seen.add(`${kind}`);
      const line = text.slice(0, node.from).split("\n").length;
      const reason = `line ${line} computes or imports a part of the theme, and tlc does not run the config`;
      source.gaps.push({ kinds: kind ? [kind] : Object.values(SCALES), reason });
    }
  }

  for (const theme of themes) walk(childrenOf(theme).at(-1), [], false, 0);
  const kept = Object.entries(SCALES).filter(([section, kind]) => !replaced.has(section) || keeps.has(kind));
  const defaults = kept.flatMap(([section, kind]) => tailwindDefaults(kind, 3, `${section}.`, defined));
  return { tokens: [...source.tokens, ...defaults], gaps: source.gaps };
}
