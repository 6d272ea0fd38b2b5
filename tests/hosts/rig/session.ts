// A real host in a sandbox, wired by our installer, talking to a scripted model.
import { parseObject } from "../../../core/lib/json.ts";
import { install, installedTlc } from "../../support/installed.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { startModel } from "./model.ts";
import { assertConfined } from "./namespace.ts";

/** Only ends a host that hangs. No test depends on it. */
const GIVE_UP_SECONDS = 90;

export class HostSandbox extends Sandbox {
  #seenResults = new Set();

  /** A repository holding `files`, in a home where tlc is installed for `host`. */
  static async create(host, files) {
    assertConfined();
    const box = new HostSandbox();
    box.host = host;
    await box.repository(files);
    await host.prepare?.(box);
    return install(box, [host.configDir]);
  }

  /** The `node_modules` that holds the host. */
  get modules() {
    return JSON.parse(Deno.env.get("TLC_TEST_HOSTS"))[this.host.name];
  }

  /** Moves on to a new repository, with this config trusted. */
  async open(config, files = {}) {
    this.project = Deno.makeTempDirSync({ dir: `${this.root}/projects` });
    await this.repository({ "README.md": "# app\n", ...files, ...config && { ".tlc/harness/config.json": config } });
    if (config) await installedTlc(this, ["trust", "--yes"]);
  }

  /**
   * One headless run in which the model plays `turns`. The options are the host's: see its `launch`.
   * `results` are this run's tool results, `modelSaw` is every request as text, and `notices` reached the user.
   */
  async play(turns, { prompt = "Do the task.", host = this.host, ...options } = {}) {
    await using model = startModel(host.api, turns);
    const modules = JSON.parse(Deno.env.get("TLC_TEST_HOSTS"))[host.name];
    const setting = { box: this, model, modules, home: this.home, modelUrl: model.url, prompt, ...options };
    const { code, stdout, stderr } = await (host.run?.(setting) ?? this.runToEnd(host.launch(setting)));
    // A test that asserts that nothing happened would otherwise pass on a host that never got that far.
    if (code !== 0 || model.unplayed.length > 0) {
      const left = model.unplayed.length;
      throw new Error(`${host.name} exited with ${code} and ${left} turns unplayed:\n${stdout.slice(-4000)}${stderr}`);
    }
    const { requests } = model;
    const results = requests.flatMap(host.api.toolResults)
      .filter(({ id }) => !this.#seenResults.has(id) && this.#seenResults.add(id));
    const events = stdout.split("\n").flatMap((line) => parseObject(line) ?? []);
    return {
      requests,
      modelSaw: JSON.stringify(requests),
      results,
      events,
      notices: host.notices(events, { stdout, stderr }),
    };
  }

  runToEnd({ argv, env }) {
    return this.run(["timeout", "-k", "5", `${GIVE_UP_SECONDS}`, ...argv], { env });
  }
}
