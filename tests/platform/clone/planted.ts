// Repositories that hold what a stranger put there.
import { Agent } from "../../support/agent.ts";
import { Sandbox } from "../../support/sandbox.ts";

export const HARNESS = ".tlc/harness";
export const STATE = `${HARNESS}/state`;

/** A project in a new sandbox. `links` maps a path to its target, and everything is committed. */
export async function planted(files = {}, links = {}) {
  const box = new Sandbox();
  const place = `${box.root}/projects/${crypto.randomUUID()}`;
  box.project = `${place}/app`;
  box.outside = `${place}/outside`;
  for (const folder of [box.project, box.outside]) Deno.mkdirSync(folder, { recursive: true });
  for (const [path, target] of Object.entries(links)) {
    Deno.mkdirSync(box.path(path).replace(/\/[^/]+$/, ""), { recursive: true });
    Deno.symlinkSync(target.replace("OUTSIDE", box.outside), box.path(path));
  }
  box.write(`${box.tlcHome}/config.json`, {});
  for (const [path, content] of Object.entries({ "README.md": "# app\n", ...files })) box.write(path, content);
  await box.git("init", "-q", "-b", "main");
  await box.git("add", "-Af");
  await box.git("commit", "-qm", "init");
  return { box, agent: new Agent(box) };
}

/** What the model and the user have heard after the start and the first prompt, which carries the start's notices. */
export async function opening(agent) {
  const [started, prompted] = [await agent.start(), await agent.prompt()];
  return { context: started.context, notice: prompted.notice, stdout: started.stdout + prompted.stdout };
}

export function namesOutside(box) {
  return [...Deno.readDirSync(box.outside)].map(({ name }) => name);
}
