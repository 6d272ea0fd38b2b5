// Starts a hook command the way Claude Code does: through `/bin/sh`, with the payload on stdin.

export function shellLine(argv) {
  return argv.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

/** `under` is a program to start the shell from. A hook that fails is an error, so that it never counts as a pass. */
export async function runHook({ box, command, payload }, under = []) {
  const stdin = typeof payload === "string" ? payload : JSON.stringify(payload);
  const options = { stdin, env: { CLAUDE_PROJECT_DIR: box.project } };
  const result = await box.run([...under, "/bin/sh", "-c", command], options);
  if (result.code !== 0) {
    throw new Error(`${command} exited with ${result.code} on ${stdin.slice(0, 500)}\n${result.stderr}`);
  }
  return result;
}

/** A call to the shell tool. The command in it is data, and is never run. */
export function shellCall(box, command, fields = {}) {
  return box.payload("claude", "PreToolUse-bash", { tool_input: { command }, ...fields });
}
