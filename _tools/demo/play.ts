import { Sandbox } from "../../tests/support/sandbox.ts";
import { SCENES } from "./scenes.ts";
import { Stage } from "./stage.ts";

using box = new Sandbox();
const stage = new Stage(box, { colour: Deno.args.includes("--colour") });
stage.narrate("A scripted agent in a scratch repository. The hooks are real; the agent's commands are never run.");
for (const scene of SCENES) await scene(stage, box);
