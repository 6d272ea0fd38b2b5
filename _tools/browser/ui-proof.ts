// The ui-proof rail and the inspect-ui skill, against real Playwright, MCP servers and Chromium on loopback.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import skill from "../../cli/setup/inspect-skill.md" with { type: "text" };
import { looksAtPage } from "../../core/checks/evidence/browser/tools.ts";
import { endpoint } from "../../tests/core/assist/support.ts";
import { Agent, configured } from "../../tests/support/agent.ts";
import { DENO_RUN, REPO } from "../../tests/support/hermetic.ts";
import { OFFLINE_FLAGS } from "./chromium.ts";
import { openServer } from "./mcp.ts";

const { chromium, npx, cli, playwrightMcp, devtoolsMcp } = JSON.parse(Deno.env.get("TLC_TEST_BROWSER"));
const launchOptions = { executablePath: chromium, args: OFFLINE_FLAGS, chromiumSandbox: false };

const page = (label) =>
  `<title>Shop</title><h1>Cart</h1><button onclick="this.textContent='Saved'">${label}</button>\n`;

const SPEC = `const { test, expect } = require("playwright/test");
test("saves", async ({ page }) => {
  await page.goto(process.env.APP);
  await expect(page.getByRole("button")).toHaveText("Save", { timeout: 500 });
});
test.skip("later", () => {});
`;

/** A project that is being served, and an agent whose turn has just changed its page. */
async function project(uiProof = {}) {
  const box = await configured({ uiProof: { enabled: true, ...uiProof } }, {
    ".gitignore": "node_modules\n",
    "index.html": page("Old"),
    "package.json": { scripts: { e2e: "playwright test" } },
    "playwright.config.js": `module.exports = ${
      JSON.stringify({ reporter: [["list"], ["html"]], use: { launchOptions } })
    };`,
    "e2e/cart.spec.js": SPEC,
  });
  Deno.symlinkSync(cli, box.path("node_modules"));
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(box.read("index.html"), { headers: { "content-type": "text/html" } }),
  );
  const url = `http://127.0.0.1:${server.addr.port}/`;
  const config = box.write(`${box.root}/browser.json`, { browser: { browserName: "chromium", launchOptions } });
  Deno.chmodSync(
    box.write(`${box.root}/bin/tlc`, `#!/bin/sh\nexec ${DENO_RUN.join(" ")} ${REPO}/cli.ts "$@"\n`),
    0o755,
  );
  Deno.symlinkSync(npx, `${box.root}/bin/npx`);
  Object.assign(box.env, {
    APP: url,
    PATH: `${box.root}/bin:${box.env.PATH}`,
    PLAYWRIGHT_MCP_CONFIG: config,
    NO_UPDATE_NOTIFIER: "1",
    npm_config_offline: "true",
  });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.writes("index.html", page("Save"));
  return {
    box,
    agent,
    url,
    server,
    /** Runs a command, between the hooks that a host would call. */
    async shell(command, env) {
      assertEquals((await agent.asks(command)).reason, undefined, command);
      const { code, stdout, stderr } = await box.run(["bash", "-c", command], { env });
      await agent.ran(command, { exitCode: code, output: stdout + stderr });
      return { code, output: stdout + stderr };
    },
    /** Reports each result as a success, as some hosts do, so that only the reply can show a failure. */
    async use(mcp, server, tool, input = {}) {
      await agent.usedTool(`mcp__${server}__${tool}`, input, (await mcp.call(tool, input)).content);
    },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      box[Symbol.dispose]();
    },
  };
}

Deno.test("a passing Playwright run satisfies the rail, and a listing or a run of skipped tests does not", async () => {
  await using app = await project();
  for (const command of ["npx playwright test --list", "npx playwright test -g later"]) {
    assertEquals((await app.shell(command)).code, 0, command);
  }
  assertStringIncludes((await app.agent.stop()).followUp, "it ran no tests");
  assertStringIncludes((await app.shell("npm run e2e")).output, "1 passed");
  assertEquals((await app.agent.stop()).stdout, "");
});

Deno.test("Playwright as the ui gate sends a broken page back, and passes a mended one", async () => {
  await using app = await project({ command: "npm run e2e" });
  await app.agent.writes("index.html", page("Broken"));
  const { rule, followUp } = await app.agent.stop();
  assertEquals(rule, "ui", followUp);
  assertStringIncludes(followUp, "saves");
  await app.agent.writes("index.html", page("Save"));
  assertStringIncludes((await app.agent.stop()).notice, "ui passes");
});

Deno.test("the skill's commands work as written, satisfy the rail and leave no file in the project", async () => {
  await using app = await project();
  await using judge = endpoint(({ body: { state } }) => {
    const answer = ([id, text]) => [id, { noul: text.includes("button") ? 1 : 0 }];
    return Response.json({ answers: Object.fromEntries(Object.entries(state).map(answer)) });
  });
  const env = { TYPESAFE_API_KEY: "dummy", TLC_TYPESAFE_URL: judge.url };
  const outputs = [];
  try {
    for (const [command] of skill.matchAll(/(?<=^ {3})(\S+=.* )?npx .*/gm)) {
      const { code, output } = await app.shell(command.replace("http://localhost:3000/", app.url), env);
      assertEquals(code, 0, `${command}\n${output}`);
      outputs.push(output);
    }
  } finally {
    await app.box.run([`${cli}/.bin/playwright-cli`, "close"]);
  }
  const [, tree, triaged] = outputs;
  assertStringIncludes(tree, 'heading "Cart"');
  assertStringIncludes(triaged, 'button "Save" [ref=e3]');
  assertFalse(triaged.includes("heading"));
  assertEquals((await app.agent.stop()).stdout, "");
  assertEquals((await app.box.git("status", "--porcelain")).trim(), "M index.html");
});

const SERVERS = [{
  name: "playwright",
  argv: [`${playwrightMcp}/.bin/playwright-mcp`, "--headless", "--isolated", "--caps=testing"],
  navigate: (url) => ["browser_navigate", { url }],
  snapshot: ["browser_snapshot"],
  looks:
    `click drag evaluate fill_form find hover navigate navigate_back press_key run_code_unsafe select_option snapshot
    take_screenshot type verify_element_visible verify_list_visible verify_text_visible verify_value wait_for`
      .split(/\s+/).map((name) => `browser_${name}`),
}, {
  name: "chrome-devtools",
  argv: [
    `${devtoolsMcp}/.bin/chrome-devtools-mcp`,
    ...["--headless", "--isolated", "--no-usage-statistics", "--no-performance-crux", `--executablePath=${chromium}`],
    ...OFFLINE_FLAGS.map((flag) => `--chromeArg=${flag}`),
  ],
  navigate: (url) => ["navigate_page", { url, pageId: 1 }],
  snapshot: ["take_snapshot", { pageId: 1 }],
  looks: `click drag evaluate_script fill fill_form get_css_styles hover lighthouse_audit navigate_page new_page
    take_screenshot take_snapshot wait_for`.split(/\s+/),
}];

for (const { name, argv, navigate, snapshot, looks } of SERVERS) {
  Deno.test(`the ${name} MCP server`, async (test) => {
    await using app = await project();
    await using mcp = await openServer(app.box, argv, { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" });
    const use = (call) => app.use(mcp, name, ...call);

    await test.step("has the tools that count as looks", () => {
      assertEquals(
        mcp.names.filter((tool) => looksAtPage({ action: { kind: "mcp", server: name, tool } })).sort(),
        looks,
      );
    });
    await test.step("does not satisfy the rail with a blank page", async () => {
      await use(snapshot);
      assertStringIncludes((await app.agent.stop()).followUp, "no page of the app had loaded");
    });
    await test.step("satisfies it with the app's page", async () => {
      await use(navigate(app.url));
      await use(snapshot);
      assertEquals((await app.agent.stop()).stdout, "");
    });
    await test.step("does not satisfy it once the app is down", async () => {
      await app.agent.prompt();
      await app.agent.writes("index.html", page("Send"));
      await app.server.shutdown();
      await use(navigate(app.url));
      await use(snapshot);
      assert((await app.agent.stop()).followUp?.includes("no page of the app had loaded"));
    });
  });
}
