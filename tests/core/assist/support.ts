// A model's endpoint on loopback, and a machine that is set up to use it.
import { Sandbox } from "../../support/sandbox.ts";

export const KEY = "shapeless0123456789";

export const VERDICT = ["Recommendation", "Disagreements", "Unchecked assumptions", "What would change my mind"]
  .map((heading) => `## ${heading}\nText.`).join("\n");

export function says(content, choice = {}) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return Response.json({ choices: [{ message: { content: text }, finish_reason: "stop", ...choice }] });
}

export function refuses(status, headers = {}, message = "No.") {
  return Response.json({ error: { code: status, message } }, { status, headers });
}

/** `reply` gets each request as `{ body, path, key, text }`. One that returns nothing never answers. */
export function endpoint(reply) {
  const requests = [];
  const closing = Promise.withResolvers();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    const text = await http.text();
    const key = http.headers.get("authorization")?.replace("Bearer ", "");
    const request = { body: JSON.parse(text || "{}"), path: new URL(http.url).pathname, key, text };
    requests.push(request);
    return await reply(request) ?? closing.promise;
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/v1`,
    requests,
    [Symbol.asyncDispose]() {
      closing.resolve(new Response());
      return server.shutdown();
    },
  };
}

export function isReferee({ text }) {
  return text.includes("You referee");
}

export function machineConfig(box, config) {
  box.write(`${box.tlcHome}/config.json`, config);
}

/** A shell script on the sandbox's PATH. */
export function program(box, name, script) {
  Deno.chmodSync(box.write(`${box.root}/bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755);
  if (!box.env.PATH.startsWith(box.root)) box.env.PATH = `${box.root}/bin:${box.env.PATH}`;
}

/** A repository whose PATH has no system folder, where the tester's own agent CLIs might be. */
export async function bareMachine(files) {
  const box = await new Sandbox().repository(files);
  const tools = await box.run(["sh", "-c", "for name in sh git cat flock ls sleep touch; do which $name; done"]);
  Deno.mkdirSync(`${box.root}/bin`);
  for (const path of tools.stdout.trim().split("\n")) {
    Deno.symlinkSync(path, `${box.root}/bin/${path.split("/").at(-1)}`);
  }
  box.env.PATH = `${box.root}/bin`;
  return box;
}
