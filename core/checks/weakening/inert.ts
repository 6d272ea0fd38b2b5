// Comments and strings. Each may be left open, so no pattern can backtrack.

const SLASHES =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|`(?:\\[^]|[^\\`])*`?|"(?:\\.|[^\\"\n])*"?|'(?:\\.|[^\\'\n])*'?/g;
const HASHES =
  /#.*|("""|''')[^]*?(?:\1|$)|<<[~-]["']?([A-Z]{1,30})\b[^]*?(?:\n[ \t]{0,80}\2\b|$)|"(?:\\.|[^\\"\n])*"?|'(?:\\.|[^\\'\n])*'?/g;
const RUST = /\/\/.*|\/\*[^]*?(?:\*\/|$)|r#{1,8}"[^]*?(?:"#|$)|'\\?.'|"(?:\\[^]|[^\\"])*"?/g;

export function inertIn(path: string): RegExp {
  return /\.(pyi?|rb|exs?|sh|bats)$/.test(path) ? HASHES : path.endsWith(".rs") ? RUST : SLASHES;
}
