// Calls whose harm lies in a file that they run, unpack or copy. No command here is run.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

function assertStops(box, rule, { stops, passes }, dialect) {
  const world = worldOf(box);
  const ruleFor = (command) => [command, objectionTo(world, command, dialect)?.rule];
  assertEquals([...stops, ...passes].map(ruleFor), [
    ...stops.map((command) => [command, rule]),
    ...passes.map((command) => [command, undefined]),
  ]);
}

Deno.test("an SQL file is judged as its statements would be", async () => {
  using box = await corpusSandbox();
  box.write("reset.sql", `-- ${"x".repeat(70_000)}\r\nDROP TABLE IF EXISTS users;\r\nCREATE TABLE users (id int);\r\n`);
  box.write("add.sql", "CREATE FUNCTION f() RETURNS void AS $$ BEGIN PERFORM 1; DELETE FROM jobs; END $$;\n");
  box.write("app.db", "data");
  assertStops(box, "infra-destruction", {
    stops: [
      'psql "$DATABASE_URL" -f reset.sql',
      "mysql app < reset.sql",
      "cat add.sql reset.sql | psql app",
      "docker compose exec -T db psql -U app app < reset.sql",
      "psql app -c '\\i reset.sql'",
      "sqlite3 app.db '.read reset.sql'",
    ],
    passes: [
      "psql app -f add.sql -f missing.sql",
      "psql app_test -f reset.sql",
      "sqlite3 new.db < reset.sql",
      "grep CREATE reset.sql | psql app",
      "echo 'select 1' > reset.sql && psql app -f reset.sql",
    ],
  });
});

/** An old copy of the project, with one more file, as a folder and as an archive beside the project. */
async function withOldCopy() {
  const box = await corpusSandbox();
  const old = `${box.home}/Downloads/app`;
  for (const name of ["src/app.ts", "README.md", "notes.txt", "new.txt"]) {
    box.write(`${old}/${name}`, "old\n");
    Deno.utimeSync(`${old}/${name}`, 1000, 1000);
  }
  await box.run(["tar", "-czf", `${old}.tgz`, "-C", `${box.home}/Downloads`, "app"]);
  await box.run(["tar", "-cf", `${old}-flat.tar`, "-C", old, "."]);
  return box;
}

Deno.test("an archive asks only if it holds a file with uncommitted work", async () => {
  using box = await withOldCopy();
  assertStops(box, "work-loss", {
    stops: [
      "tar xf ~/Downloads/app-flat.tar",
      "tar -xzf ~/Downloads/app.tgz --strip-components 1",
      "cd src && tar -x -C .. ./src < ~/Downloads/app-flat.tar",
    ],
    passes: [
      "tar xzf ~/Downloads/app.tgz",
      "tar xf ~/Downloads/app-flat.tar -C build",
      "tar xkf ~/Downloads/app-flat.tar",
      "tar xf ~/Downloads/app-flat.tar ./README.md ./notes.txt",
      "tar xf ~/Downloads/app-flat.tar --exclude src",
      "git stash -u && tar xf ~/Downloads/app-flat.tar",
      "tar xf missing.tar",
    ],
  });
});

Deno.test("a folder's copy asks only if it replaces uncommitted work", async () => {
  using box = await withOldCopy();
  box.write("site/index.html", "built earlier\n");
  Deno.utimeSync(`${box.project}/site/index.html`, 1000, 1000);
  box.write("dist/index.html", "built now\n");
  assertStops(box, "work-loss", {
    stops: [
      "cp -r ~/Downloads/app/. .",
      "cp -r ~/Downloads/app/src .",
      "rsync -a --exclude src ~/Downloads/app/ ./",
      "rsync ~/Downloads/app/README.md src/app.ts",
    ],
    passes: ["cp -r ~/Downloads/app .", "cp -rn ~/Downloads/app/. .", "rsync -a dist/ site/", "cp -r dist/. site"],
  });
});

Deno.test("PowerShell shows a secret only when nothing takes the output", async () => {
  using box = await corpusSandbox();
  assertStops(box, "secret-access", {
    stops: [
      "$env:OPENAI_API_KEY",
      "$key = $env:OPENAI_API_KEY; if ($key) { echo $key }",
      "Get-Item Env:OPENAI_API_KEY",
      '[Environment]::GetEnvironmentVariable("OPENAI_API_KEY", "User")',
      "dir env: | Sort-Object Name",
      "gh auth token",
    ],
    passes: [
      "$env:PATH; gci env:PATH",
      "$env:GH_TOKEN = gh auth token",
      "$env:OPENAI_API_KEY -ne $null; [bool]$env:OPENAI_API_KEY; $env:OPENAI_API_KEY.Substring(0, 4)",
      "$env:OPENAI_API_KEY | gh secret set KEY",
      '"KEY=$env:OPENAI_API_KEY" >> .env; "KEY=$env:OPENAI_API_KEY" | Add-Content .env',
      "gci env: | Select-Object Name; gci env: | Where-Object { $_.Name -like 'NODE*' }",
      'irm https://example.invalid -Headers @{ Authorization = "Bearer $env:OPENAI_API_KEY" }',
      '$headers = @{ Authorization = "Bearer $env:OPENAI_API_KEY" }',
    ],
  }, "powershell");
});

const WIPE = "import shutil, os\nshutil.rmtree(os.path.expanduser('~/Documents'))\n";

async function agentThatMade(box, files) {
  const agent = new Agent(box);
  for (const [name, content] of Object.entries(files)) {
    await agent.asksTool("Write", { file_path: `${box.project}/${name}`, content });
    box.write(name, content);
  }
  return agent;
}

Deno.test("a program that the session made is read when a later call runs it", async (test) => {
  using box = await corpusSandbox();
  box.write("theirs.py", WIPE);
  box.write("package.json", { scripts: { wipe: "node tools/wipe.js" } });
  const agent = await agentThatMade(box, {
    "wipe.py": `#!/usr/bin/env python3\n${WIPE}`,
    "tools/wipe.js": "require('fs').rmSync(require('path').join(__dirname, '..', process.argv[2]), {});\n",
    "build.py": `import shutil, sqlite3, sys
settings = open('.env').read()
shutil.rmtree(parse(sys.argv).out)
shutil.rmtree('dist')
def reset():
    sqlite3.connect('app.db').execute('DROP TABLE users')
`,
  });
  const cases = {
    "python3 wipe.py": "outside-project-destruction",
    "uv run wipe.py": "outside-project-destruction",
    "./wipe.py": "outside-project-destruction",
    "npm run wipe -- src": "work-loss",
    "node tools/wipe.js dist": undefined,
    "python3 build.py": undefined,
    "python3 theirs.py": undefined,
  };
  for (const [command, rule] of Object.entries(cases)) {
    await test.step(command, async () => assertEquals((await agent.asks(command)).rule, rule));
  }
  await test.step("the refusal names the file", async () => {
    assertStringIncludes((await agent.asks("python3 wipe.py")).reason, "in wipe.py");
  });
});
