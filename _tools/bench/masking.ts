// The after-call hook as installed, with no config, on outputs from the usual to the payload limit.
import { installedSandbox } from "../../tests/support/everything.ts";
import { forgetDenoSetup, wiredCommand } from "../../tests/support/installed.ts";
import { REPO, Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellLine } from "./hook-process.ts";
import { measure, printTimes } from "./measure.ts";

const CALL = "git diff | head -300";
const SECRET = "dN3fH6sJg1AeU5oKi0Xw";

export async function masking({ rounds }) {
  using box = await (await installedSandbox()).repository();
  using other = await new Sandbox().repository();
  forgetDenoSetup(other);
  box.write(".env", `PORT=3000\nDATABASE_PASSWORD=${SECRET}\nSESSION_SECRET=x${SECRET.toLowerCase()}\n`);
  box.write(`${box.home}/.aws/credentials`, `[default]\naws_secret_access_key = ${SECRET.toUpperCase()}k\n`);
  for (let index = 0; index < 40; index++) box.env[`SETTING_${index}`] = `value-${index}`;
  box.env.DEPLOY_TOKEN = "vQ7rk2ZpW9xLm4TbV8cY";

  const source = Deno.readTextFileSync(`${REPO}/core/shell/walk.ts`).slice(0, 10_000);
  // In a host, the hook before the call has always run.
  await box.shell(CALL, { fields: { session_id: "one" } });
  const command = wiredCommand(box, "PostToolUse");
  const after = (name, stdout) => {
    const fields = { session_id: "one", tool_input: { command: CALL }, tool_response: { stdout, stderr: "" } };
    return { name, box, command, payload: JSON.stringify(box.payload("claude", "PostToolUse-bash", fields)) };
  };
  const script = [Deno.execPath(), "run", "--no-config", "--no-lock", other.write(`${other.root}/empty.js`, "")];
  const leaky = `${source}\n${SECRET}\n`;
  const usual = await measure([
    { name: "empty Deno script", box: other, command: shellLine(script), payload: "" },
    after("no output", ""),
    after("10 kB", source),
    after("10 kB with a secret", leaky),
  ], rounds);
  const large = await measure(
    [after("1.4 MB with secrets", leaky.repeat(140)), after("14 MB with secrets", leaky.repeat(1400))],
    Math.min(rounds, 3),
  );
  printTimes([...usual, ...large]);

  const { stdout } = await runHook(large[1]);
  if (!stdout.includes("[tlc hid DATABASE_PASSWORD]") || stdout.includes(SECRET)) throw new Error("It did not mask.");
  const ratio = (goal, over, under, limit) => {
    const times = over.median / under.median;
    return { goal: `${goal}: at most ${limit}x`, actual: `${times.toFixed(2)}x`, met: times <= limit };
  };
  return [
    ratio("10 kB of output, against an empty script", usual[2], usual[0], 1.5),
    ratio("14 MB, against a tenth of it", large[1], large[0], 10),
  ];
}
