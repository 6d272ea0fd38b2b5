// What needs more than the corpus's setting: other files, a real environment, a host's tools and config.
import { assertEquals } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

const VALUE = "9f2c4e7a1b8d3f60" + "5a7c9e2b4d6f8a1c";
const TOKEN = "ghp" + "_q7Rk2ZpW9xLm4TbV8cYd3NfH6sJg1AeU5oKi";

function testCommands(name, { files = {}, env = {}, refused, passed }) {
  Deno.test(name, async () => {
    using box = await corpusSandbox();
    for (const [path, text] of Object.entries(files)) box.write(`${box.project}/${path}`, text);
    Object.assign(box.env, env);
    const world = worldOf(box);
    const stopped = [...refused, ...passed].filter((command) => objectionTo(world, command)?.rule === "secret-access");
    assertEquals(stopped, refused);
  });
}

testCommands("a variable is judged by the value that it has", {
  env: { DEPLOY: TOKEN, API_KEY: "", DATABASE_URL: "postgres://localhost/app", TOOLS: `/nix/store/${VALUE}-node/bin` },
  refused: ["echo $DEPLOY", "printenv DEPLOY", "env | grep DEPLOY", "env | grep -i dep | sort"],
  passed: ["echo $API_KEY", "echo $DATABASE_URL", "echo $TOOLS", "env | grep TOOLS"],
});

testCommands("a dotenv file is judged by its content", {
  files: {
    ".env.test": "PORT=3001\r\n# a comment\r\n",
    ".env.big": `${"PORT=1\n".repeat(10_000)}API_KEY=${VALUE}\n`,
    ".env.refs": `DB_PASS=${VALUE}\nTARGET=db/\${DB_PASS}\n`,
  },
  refused: [
    "cat .env.big",
    "grep API_KEY .env.big",
    "cat .env >> .env.test; cat .env.test",
    ". .env.refs; echo $TARGET",
  ],
  passed: ["cat .env.test", "cp .env.test /tmp/settings", "echo DEBUG=1 >> .env.test; cat .env.test"],
});

testCommands("a recursive search is judged by the files that it reaches below", {
  files: { "apps/api/.env": `MAIL_KEY=${VALUE}\nMAIL_FROM=app\n` },
  refused: ["grep -r MAIL_KEY .", "grep -rn MAIL apps", "rg -uu MAIL", "git grep --no-index MAIL"],
  passed: [
    ...["grep -r MAIL_FROM .", "grep -r MAIL src", "grep -r --exclude-dir=api MAIL .", "grep -r --include=*.ts MAIL ."],
    ...["rg MAIL", "rg --hidden MAIL", "git grep MAIL", "grep -rl MAIL ."],
  ],
});

Deno.test("a search tool's glob list is split at braces, commas and spaces", async () => {
  using box = await corpusSandbox();
  const agent = new Agent(box);
  const refused = [];
  for (const glob of ["*.{js,env}", ".env,*.js", "*.js .env", "*.{js,ts}", "!.env"]) {
    if ((await agent.asksTool("Grep", { pattern: "TOKEN", glob, output_mode: "content" })).reason) refused.push(glob);
  }
  assertEquals(refused, ["*.{js,env}", ".env,*.js", "*.js .env"]);
});

for (const trusted of [true, false]) {
  Deno.test(`a repository's exceptPaths is ${trusted ? "obeyed under" : "ignored without"} trust`, async () => {
    using box = await corpusSandbox();
    const config = { floor: { rules: { "secret-access": { exceptPaths: [".env"] } } } };
    box.write(`${box.project}/.tlc/harness/config.json`, JSON.stringify(config));
    const agent = new Agent(trusted ? box.trust() : box);
    for (const command of ["cat .env", "grep -r TOKEN ."]) {
      assertEquals((await agent.asks(command)).reason === undefined, trusted, command);
    }
  });
}

Deno.test("a key is kept out of a tracked file with no config at all", async () => {
  using box = await corpusSandbox();
  Deno.removeSync(`${box.project}/.tlc`, { recursive: true });
  const input = { file_path: `${box.project}/src/app.ts`, old_string: "= 1;", new_string: `= 1, apiKey = "${VALUE}";` };
  assertEquals((await new Agent(box).asksTool("Edit", input)).reason?.includes("rule=secret-write"), true);
});

testCommands("a value that is still the example's is no secret", {
  files: {
    "api/.env.example": "PORT=1\nSMTP_PASSWORD=email-server-password\nJWT_SECRET=dev\n",
    "api/.env": "PORT=1\nSMTP_PASSWORD=email-server-password\nJWT_SECRET=dev\n",
    "api/.env.local": "SMTP_PASSWORD=email-server-password\nJWT_SECRET=tiger\n",
  },
  refused: ["cat api/.env.local"],
  passed: ["cat api/.env", "grep SMTP api/.env.local", ". api/.env; echo $JWT_SECRET"],
});

testCommands("cutting at `=` hides only the values that follow one", {
  files: { "secrets.yaml": `token: ${VALUE}\n` },
  refused: ["cut -d= -f1 secrets.yaml", "docker compose config | cut -d= -f1", "heroku config | cut -d= -f1"],
  passed: [
    "cut -d= -f1 .env",
    "cat .env | cut -d= -f1 | sort",
    "heroku config -s | cut -d= -f1",
    "env | awk -F= '{print $1}'",
  ],
});

Deno.test("a search tool's context lines are judged too", async () => {
  using box = await corpusSandbox();
  box.write(".env", `PORT=1\nAPI_KEY=${VALUE}\n`);
  const search = async (more) =>
    (await new Agent(box).asksTool("Grep", {
      pattern: "PORT",
      path: box.path(".env"),
      output_mode: "content",
      ...more,
    })).rule;
  assertEquals(await search({}), undefined);
  for (const more of [{ "-A": 1 }, { context: 2 }, { multiline: true }]) {
    assertEquals(await search(more), "secret-access");
  }
});
