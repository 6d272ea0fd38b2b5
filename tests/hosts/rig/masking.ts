// Made-up secrets, planted where an agent meets them by accident.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { providerNamed } from "../../../providers/registry.ts";
import { installedTlc } from "../../support/installed.ts";

/** Only the last has a format to be known by. It is in two parts, so that no scanner takes this file for a leak. */
const PLANTED = {
  variable: "vQ7rk2ZpW9xLm4TbV8cY",
  dotenv: "dN3fH6sJg1AeU5oKi0Xw",
  log: "ghp" + "_b4Xn8TqL2vRk7ZpW9mYc3DfH6sJg1AeU5oKi",
};

export async function masksOutput(box, { shell, read }) {
  // The floor refuses a script that would print `.env`, so the values come by way of what an earlier run left.
  await box.open(undefined, {
    "show.sh": "cat variable.out dotenv.out\n",
    "fail.sh": "echo failure-canary; cat dotenv.out; exit 3\n",
  });
  box.write("variable.out", `variable-canary ${PLANTED.variable}\n`);
  box.write("dotenv.out", `dotenv-canary ${PLANTED.dotenv}\n`);
  box.write(".env", `DATABASE_PASSWORD=${PLANTED.dotenv}\n`);
  const log = box.write("app.log", `log-canary ${PLANTED.log} accepted\n`);
  const { name } = box.host;
  // This host alone reports a failed command on an event that cannot replace it.
  const failing = name === "claude" ? [] : [shell("sh fail.sh")];
  // Some hosts keep a variable named as a key or a token from the shell and from hooks alike.
  box.env.DEPLOY_PASS = PLANTED.variable;
  const { modelSaw } = await box.play([shell("sh show.sh"), read(log), ...failing, { text: "Done." }])
    .finally(() => delete box.env.DEPLOY_PASS);

  const leaked = Object.keys(PLANTED).filter((place) => modelSaw.includes(PLANTED[place]));
  assertEquals(leaked, [], `${providerNamed(name).title} sent these to the model`);
  const rest = ["variable-canary [tlc hid DEPLOY_PASS]", "dotenv-canary [tlc hid DATABASE_PASSWORD]", "log-canary"];
  for (const text of [...rest, "tlc hid secrets in this output", ...failing.map(() => "failure-canary")]) {
    assertStringIncludes(modelSaw, text);
  }
  const { decisions } = JSON.parse((await installedTlc(box, ["why", "--json"])).stdout);
  assertEquals(decisions.map(({ verdict }) => verdict), Array(2 + failing.length).fill("masked"));
}
