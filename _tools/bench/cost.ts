// What counting tokens adds to a stop, and what the status line takes, beside a large transcript and as installed.
import { request } from "../../tests/core/records/cost/support.ts";
import { install, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellLine } from "./hook-process.ts";
import { measure, printTimes } from "./measure.ts";

const REQUESTS = 10_000;
const RESULT = `${JSON.stringify({ type: "user", toolUseResult: "x".repeat(4800) })}\n`;

export async function cost({ rounds }) {
  using box = await install(await new Sandbox().repository());
  const history = Array.from({ length: REQUESTS }, (_, n) => request(`old${n}`, { input: 1 }) + RESULT).join("");
  const [large, growing] = [["large", history], ["growing", ""]].map(([name, text]) =>
    box.write(`${box.home}/${name}.jsonl`, text)
  );
  const stop = (name, transcript_path) => {
    const payload = box.payload("claude", "Stop", { session_id: name, transcript_path });
    return { name, box, command: wiredCommand(box, "Stop"), payload };
  };
  const unchanged = stop("stop, 50 MB already read", large);
  const start = performance.now();
  await runHook(unchanged);
  console.log(
    `The first read of ${(history.length / 1e6).toFixed(0)} MB took ${(performance.now() - start).toFixed(0)} ms.`,
  );

  const emptyScript = [Deno.execPath(), "run", "--no-config", "--no-lock", box.write(`${box.root}/empty.js`, "")];
  const newRequest = stop("stop, one new request", growing);
  const { payload } = newRequest;
  // Each run reads the payload once, which is the moment to make its transcript grow.
  Object.defineProperty(newRequest, "payload", {
    get: () => (Deno.writeTextFileSync(growing, request(crypto.randomUUID(), { input: 1 }), { append: true }), payload),
  });
  const statusLine = shellLine([`${box.tlcHome}/runtime/tlc`, "statusline"]);
  const measured = await measure([
    { name: "empty Deno script", box, command: shellLine(emptyScript), payload: {} },
    stop("stop, no transcript", undefined),
    unchanged,
    { name: "status line", box, command: statusLine, payload: unchanged.payload },
    newRequest,
  ], rounds);
  printTimes(measured);
  const [empty, bare, read, status] = measured;
  return [[read, bare, 1.1], [status, empty, 3]].map(([subject, base, limit]) => ({
    goal: `${subject.name}: at most ${limit}x ${base.name}`,
    actual: `${(subject.median / base.median).toFixed(2)}x`,
    met: subject.median / base.median <= limit,
  }));
}
