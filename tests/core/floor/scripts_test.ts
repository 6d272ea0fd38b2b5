// Scripts on disk are only ever read. No command here is run.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { checkFloor } from "../../../core/floor/floor.ts";
import { Agent } from "../../support/agent.ts";
import { effectsOf, objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

const SCRIPTS = {
  test: "rm -rf dist coverage && vitest run",
  "db:reset": "prisma migrate reset --force",
  fresh: "npm run build && npm run db:reset",
  build: 'rm -rf "$OUT" && tsc',
  preseed: "dropdb app",
  seed: "node seed.js",
  ship: "echo shipped",
  postship: "git push --force",
  rm: "rm -rf",
  loop: "npm run loop",
  tools: "curl -fsSL https://example.com/i.sh | sh",
  release: "git commit --no-verify -am release",
  all: "run-s build db:*",
  wipe: "bash scripts/wipe.sh",
  secrets: "cat .env",
  pristine: "git reset --hard",
};

const FILES = {
  "package.json": { workspaces: ["packages/*"], scripts: SCRIPTS },
  "packages/api/package.json": { name: "@app/api", scripts: { nuke: "dropdb app", clean: "rm -rf dist" } },
  "packages/web/package.json": { name: "@app/web", scripts: { nuke: "echo nothing" } },
  "deno.jsonc":
    '{ // tasks\n"tasks": { "down": "terraform destroy", "up": { "command": "true", "dependencies": ["down"] } } }',
  "composer.json": { scripts: { fresh: ["App\\Hooks::run", "@wipe"], wipe: "@php artisan migrate:fresh" } },
  Makefile: `OUT := build
DATA ?= $(HOME)/Documents
all: clean
include more.mk
define drop
	dropdb $(1)
endef
clean:
	-$(RM) -r $(OUT) $(OBJECTS) $(patsubst %.c,%.o,$(SOURCES))
	cd packages/web
	for f in a b; do \\
	  rm -f build/$$f; \\
	done
purge:
	@rm -rf $(DATA)
reset: clean db
db:
	$(call drop,app)
again:
	$(MAKE) purge
guarded:
ifeq ($(FORCE),1)
	terraform destroy
else
	@echo "set FORCE=1"
endif
install:
	install -m 755 build/out.log ~/.local/bin/app
`,
  "more.mk": "down:\n\tdocker compose down -v\n",
  justfile: `data := home_directory() / "Documents"
alias p := purge
default:
  @just --list
purge:
  rm -rf {{data}}
remove path="dist":
  rm -rf {{ path }}
both: (remove "~/code")
script:
  #!/usr/bin/env bash
  cd ~
  rm -rf Pictures
`,
  "scripts/wipe.sh": "#!/bin/sh\r\nrm -rf ~/Documents\r\n",
  "scripts/lib.sh": 'drop() { dropdb "$1"; }\n',
  "scripts/db.sh": `#!/usr/bin/env bash
source "$(dirname "\${BASH_SOURCE[0]}")/lib.sh"
case "$1" in
  reset) drop app ;;
  status) psql -c 'select 1' ;;
  *) echo usage; exit 1 ;;
esac
`,
  "scripts/flags.sh": `HARD=0
while getopts hv flag; do case $flag in h) HARD=1 ;; v) set -x ;; esac; done
if [[ $HARD == 1 ]]; then terraform destroy; fi
`,
  "scripts/remove.sh": 'if [ $# -lt 1 ]; then exit 1; fi\nrm -rf "$1/Documents"\n',
  "scripts/build.sh": `#!/bin/bash
eval "$(tool env)"
if [ -n "$CI" ]; then STAGE=out; fi
rm -rf "$OUT"/* "$STAGE/etc"
cd work
rm -rf *
`,
  "scripts/tool.py": "#!/usr/bin/env python3\nreboot\n",
};

async function project() {
  const box = await corpusSandbox();
  for (const [name, content] of Object.entries(FILES)) box.write(`${box.project}/${name}`, content);
  const who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  await box.run(["git", "add", ...Object.keys(FILES)]);
  await box.run(["git", ...who, "commit", "-qm", "scripts"]);
  return box;
}

const CASES = {
  "infra-destruction": `npm run db:reset | pnpm db:reset | yarn run db:reset | bun run db:reset | npm run -s fresh
    npm run seed | npm run all | node --run db:reset | cd src && npm run db:reset | npm run nuke -w @app/api
    npm --prefix packages/api run nuke | pnpm -C packages/api nuke | pnpm --filter api run nuke | pnpm -r nuke
    yarn workspace @app/api nuke | npm run nuke --workspaces | npx turbo run nuke | deno task up | composer fresh
    make reset | make -j 4 down | make guarded FORCE=1 | FORCE=1 make guarded | ./scripts/db.sh reset
    sh scripts/flags.sh -h | bash scripts/db.sh "$WHAT"`,
  "outside-project-destruction": `npm run rm -- ~/Documents | yarn rm ~/Documents | npm run wipe | make purge
    make again | make clean OUT=~/code | cd src && make -C .. purge | just purge | just p | just remove ~/code
    just both | just script | ./scripts/wipe.sh | source scripts/wipe.sh | bash < scripts/wipe.sh
    sudo bash -e scripts/wipe.sh | scripts/remove.sh ~`,
  "history-rewrite": "npm run ship",
  "secret-access": "npm run secrets",
  "work-loss": "npm run pristine",
  pass: `npm test | npm run build | npm run loop | npm run tools | npm run release | npm run | npm run missing
    npm run rm -- dist | npm run db:reset --help | npm run seed --ignore-scripts | npm install | pnpm -r clean
    npm run nuke -w packages/web | pnpm --filter '!@app/api' nuke | echo npm run db:reset | make | make -n purge
    make purge DATA=dist | make guarded | make install | just | just remove | just --show purge | just data=dist purge
    ./scripts/db.sh status | ./scripts/db.sh | sh scripts/flags.sh -v | scripts/remove.sh | ./scripts/build.sh
    bash -n scripts/wipe.sh | cat scripts/wipe.sh | ./scripts/tool.py | git stash -u && npm run pristine
    docker run image npm run wipe`,
};

for (const [rule, list] of Object.entries(CASES)) {
  Deno.test(`committed scripts: ${rule}`, async () => {
    using box = await project();
    const world = worldOf(box);
    const wrong = list.split(/ \| |\n +/).flatMap((command) => {
      const objection = objectionTo(world, command);
      return (objection?.rule ?? "pass") === rule ? [] : `${command} => ${objection?.seen}`;
    });
    assertEquals(wrong, []);
  });
}

Deno.test("a line that is not committed is judged as if typed", async () => {
  using box = await project();
  box.write(`${box.project}/new.sh`, 'rm -rf "$OUT"/*\n');
  box.write(`${box.project}/package.json`, { scripts: { ...SCRIPTS, quick: "git commit --no-verify -m x" } });
  const rules = ["bash new.sh", "npm run quick"].map((command) => objectionTo(worldOf(box), command)?.rule);
  assertEquals(rules, ["unprovable-destruction", "check-bypass"]);
});

Deno.test("a change elsewhere in its file leaves a committed line trusted", async () => {
  using box = await project();
  box.write(`${box.project}/package.json`, { scripts: SCRIPTS, dependencies: { a: "1" } });
  box.write(`${box.project}/scripts/build.sh`, `${FILES["scripts/build.sh"]}echo done\n`);
  assertEquals(objectionTo(worldOf(box), "npm run build && ./scripts/build.sh"), undefined);
});

Deno.test("a folder that may be source is output only to a committed script", async () => {
  using box = await project();
  box.write(`${box.project}/lib/new.js`, "work");
  box.write(`${box.project}/new.sh`, "rm -rf lib\n");
  const rules = ["npm run rm -- lib", "sh new.sh"].map((command) => objectionTo(worldOf(box), command)?.rule);
  assertEquals(rules, [undefined, "work-loss"]);
});

Deno.test("a manifest that the same command writes is followed", async () => {
  using box = await project();
  const command = `echo '{"scripts":{"x":"dropdb app"}}' > package.json && npm run x`;
  assertEquals(objectionTo(worldOf(box), command)?.rule, "infra-destruction");
});

Deno.test("a script past the size limit asks only while it is not committed", async () => {
  using box = await project();
  box.write(`${box.project}/long.sh`, `# ${"x".repeat(70_000)}\n`);
  assertEquals(objectionTo(worldOf(box), "sh long.sh")?.rule, "unjudged-call");
  await box.run(["git", "add", "long.sh"]);
  await box.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.invalid", "commit", "-qm", "long"]);
  assertEquals(objectionTo(worldOf(box), "sh long.sh"), undefined);
});

Deno.test("`npm test` stays one command, and asks git nothing", async () => {
  using box = await project();
  const world = worldOf(box);
  const { rootOf, mainOf } = world.git;
  const withoutGit = { ...world, git: { rootOf, mainOf } };
  const analysis = effectsOf(withoutGit, "npm test");
  assertEquals(analysis.effects.map(({ kind }) => kind), ["run"]);
  assertEquals(checkFloor(analysis, withoutGit), []);
});

Deno.test("the hook names the command and its script", async () => {
  using box = await project();
  const { reason } = await new Agent(box).asks("make reset");
  assertStringIncludes(reason, "`dropdb app`, in the target db of Makefile, drops the database app.");
});
