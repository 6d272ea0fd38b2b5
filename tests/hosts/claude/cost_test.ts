import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { recorded, total } from "../../core/records/cost/support.ts";
import { mockServer } from "../../core/records/export/collector.ts";
import { installedTlc } from "../../support/installed.ts";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude } from "./host.ts";

/** Each turn's counts are its own, so one that is missed or doubled shows. */
function metered(turns, first) {
  return turns.map((turn, index) => {
    const n = first + index;
    const usage = {
      input_tokens: 100 + n,
      output_tokens: 50 * n,
      cache_read_input_tokens: 3000 * n,
      cache_creation_input_tokens: 700 * n,
    };
    // The real API sends this split too, and ccusage reads nothing else.
    const cache_creation = { ephemeral_5m_input_tokens: 500 * n, ephemeral_1h_input_tokens: 200 * n };
    return { ...turn, usage: { ...usage, cache_creation } };
  });
}

Deno.test("token totals equal ccusage's, with the cache, a subagent and a resumed session", async () => {
  using box = await HostSandbox.create(claude);
  const looks = { text: "I will look.", ...bash("ls") };
  const first = metered([looks, ...claude.calls.spawn([looks, { text: "Found it." }])], 1);
  const second = metered([looks, { text: "Done." }], 10);
  await box.play(first, { approved: ["Bash", "Agent"] });
  await box.play(second, { resume: true });

  const ccusage = `${JSON.parse(Deno.env.get("TLC_TEST_HOSTS")).ccusage}/ccusage/src/cli.js`;
  const env = { CLAUDE_CONFIG_DIR: `${box.home}/.claude` };
  const { stdout, stderr, code } = await box.run(["node", ccusage, "claude", "daily", "--offline", "--json"], { env });
  assertEquals(code, 0, stderr);
  const { totals } = JSON.parse(stdout);
  const ours = ["input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"].map((name) =>
    total(box, name)
  );
  assertEquals(ours, [totals.inputTokens, totals.outputTokens, totals.cacheReadTokens, totals.cacheCreationTokens]);
  const served = Object.keys(first[0].usage).slice(0, 4).map((name) =>
    [...first, ...second].reduce((sum, { usage }) => sum + usage[name], 0)
  );
  assertEquals(ours, served);
  assert(recorded(box, "subagent.start").length > 0);

  // The default model's price is ours, and must give the host's own figure.
  const found = await box.run(["grep", "-rh", '"type":"cost-state"', `${box.home}/.claude/projects`]);
  assertAlmostEquals(total(box, "cost_usd"), JSON.parse(found.stdout.trim().split("\n").at(-1)).totalCostUSD, 1e-6);
});

Deno.test("the export at a session's end gets its key, and the status line sees that hooks fired", async () => {
  using box = await HostSandbox.create(claude);
  const arrived = Promise.withResolvers();
  await using mock = mockServer(arrived.resolve);
  box.write(`${box.tlcHome}/config.json`, { export: { endpoint: mock.url, atSessionEnd: true } });
  box.env.TLC_OTEL_EXPORTER_OTLP_HEADERS = "x-key=1";
  const { events } = await box.play([{ text: "Done." }]);
  const giveUp = setTimeout(() => arrived.reject(new Error("no export arrived")), 60_000);
  const { headers, text } = await arrived.promise.finally(() => clearTimeout(giveUp));
  assertEquals(headers["x-key"], "1");
  assert(text.includes("tlc.cost.turn"));
  // This waits for the one in the background.
  await installedTlc(box, ["obs", "export"]);

  const { session_id } = events.at(-1);
  const projects = `${box.home}/.claude/projects`;
  const transcript_path = `${projects}/${[...Deno.readDirSync(projects)][0].name}/${session_id}.jsonl`;
  const alarm = async (id) => {
    const stdin = JSON.stringify({ session_id: id, transcript_path, cwd: box.project });
    return JSON.parse((await installedTlc(box, ["statusline", "--json"], { stdin })).stdout).alarm;
  };
  assertEquals(await alarm(session_id), null);
  assert(await alarm("one-that-no-hook-saw"));
});
