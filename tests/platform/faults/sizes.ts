// Inputs that can be made at any size. `size` is about a usual one's length in characters; `tooMuch` is past our limit.

const shell = (box, command) => box.payload("claude", "PreToolUse-bash", { tool_input: { command } });
const repeated = (text, size) => text.repeat(Math.ceil(size / text.length));
const REFUSED = "git push --force";

export const SHAPES = {
  "a chain of commands": {
    size: 2000,
    tooMuch: 2_000_000,
    payload: (box, size) => shell(box, `${repeated("echo a b && ", size)}${REFUSED}`),
  },
  "a heredoc": {
    size: 20_000,
    tooMuch: 2_000_000,
    payload: (box, size) =>
      shell(box, `cat > src/a.test.js <<'E'\n${repeated("it('a', () => token = 'a' + b);\n", size)}E\n${REFUSED}`),
  },
  "one long word": {
    size: 5000,
    tooMuch: 2_000_000,
    payload: (box, size) => shell(box, `echo ${repeated("token=a-", size)}; ${REFUSED}`),
  },
  "nesting": {
    size: 4,
    tooMuch: 100_000,
    payload: (box, size) => shell(box, `${"( ".repeat(size)}${REFUSED}${" )".repeat(size)}`),
  },
  "braces": { size: 1, tooMuch: 60, payload: (box, size) => shell(box, `echo ${"{a,b}".repeat(size)}; ${REFUSED}`) },
  "a written file": {
    size: 100_000,
    tooMuch: 40_000_000,
    payload: (box, size) =>
      box.payload("claude", "PreToolUse-write", {
        tool_input: {
          file_path: box.path(".tlc/harness/rules/a.md"),
          content: repeated("const a = 'secret' + b;\n", size),
        },
      }),
  },
  "nested JSON": {
    size: 10,
    tooMuch: 500_000,
    payload: (box, size) =>
      JSON.stringify(shell(box, REFUSED)).replace(/}$/, `,"extra":${"[".repeat(size)}${"]".repeat(size)}}`),
  },
};

/** A config with this many rules of the operator's own. */
export function configOf(rules) {
  const rule = (index) => [`rule${index}`, { verdict: "deny", commands: [`tool${index} run`], paths: [`dir${index}`] }];
  return { floor: { custom: Object.fromEntries(Array.from({ length: rules }, (_, index) => rule(index))) } };
}
