import { Agent } from "../../../support/agent.ts";

export const SONNET = "claude-sonnet-4-5";

/** One transcript line, as Claude Code writes it. */
export function request(id, { model = SONNET, input = 0, output = 0, read = 0, write = 0, hour = 0 } = {}) {
  const usage = {
    input_tokens: input,
    output_tokens: output,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: write,
    cache_creation: { ephemeral_1h_input_tokens: hour },
  };
  return `${JSON.stringify({ type: "assistant", message: { id, model, usage, content: [] } })}\n`;
}

/** A session with a transcript of its own to `append` to. */
export function session(box, name = "one") {
  const path = box.write(`${box.home}/.claude/projects/app/${name}.jsonl`, "");
  const append = (...lines) => Deno.writeTextFileSync(path, lines.join(""), { append: true });
  return Object.assign(new Agent(box, { session: name, fields: { transcript_path: path } }), { path, append });
}

export function privateDir(box) {
  const projects = `${box.tlcHome}/state/projects`;
  return `${projects}/${[...Deno.readDirSync(projects)][0].name}`;
}

export function recorded(box, kind) {
  return [box.path(".tlc/harness/state"), privateDir(box)].map((folder) => `${folder}/obs.jsonl`)
    .filter((path) => box.exists(path)).flatMap((path) => box.read(path).trim().split("\n"))
    .map((line) => JSON.parse(line)).filter((row) => kind === undefined || row.kind === kind);
}

export function total(box, field) {
  return recorded(box, "cost.turn").reduce((sum, row) => sum + row.gen_ai[field], 0);
}
