import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Sandbox } from "../support/sandbox.ts";

async function dirty() {
  const box = await new Sandbox().repository({ "src/a.ts": "", "gen/b.ts": "" });
  box.write("src/a.ts", "edited");
  box.write("gen/b.ts", "edited");
  return box;
}

Deno.test("the project beats the machine, key by key, and an edit applies at once", async () => {
  using box = await dirty();
  box.write(`${box.tlcHome}/config.json`, {
    floor: {
      rules: { "check-bypass": { enabled: false }, "work-loss": { enabled: false } },
      custom: { a: { verdict: "ask", commands: ["aa"] } },
    },
  });
  assertEquals((await box.shell("git reset --hard")).verdict, undefined);
  box.config(
    `{ // JSONC\n"floor": { "rules": { "work-loss": { "enabled": true, }, }, "custom": { "b": { "verdict": "deny", "commands": ["bb"] } } } }`,
  );
  const rule = async (command) => (await box.shell(command, { fields: { session_id: "second" } })).rule;
  assertEquals(await Promise.all(["git reset --hard", "git commit -n", "aa", "bb"].map(rule)), [
    "work-loss",
    undefined,
    "custom:a",
    "custom:b",
  ]);
});

Deno.test("exceptions cover their own path or command, and no more", async () => {
  using box = await dirty();
  box.config({
    floor: {
      projectDirs: ["~/data", "~", "/"],
      rules: {
        "work-loss": { exceptPaths: ["gen"] },
        "infra-destruction": { exceptCommands: ["kubectl --context dev delete", "docker compose exec db"] },
      },
    },
  });
  box.trust();
  const cases = {
    "git checkout -- gen": undefined,
    "git reset --hard": "work-loss",
    "kubectl delete ns a --context=dev": undefined,
    "kubectl --context prod delete ns dev": "infra-destruction",
    "kubectl --context dev delete ns a; terraform destroy": "infra-destruction",
    "docker compose exec db psql -c 'DROP TABLE a'": undefined,
    "rm -rf ~/data/cache": undefined,
    "rm -rf ~/Documents": "outside-project-destruction",
  };
  await Promise.all(
    Object.entries(cases).map(async ([command, rule]) => assertEquals((await box.shell(command)).rule, rule, command)),
  );
  assert(!(await box.shell("git reset --hard")).reason.includes("gen/b.ts"));
  assertStringIncludes((await box.tlcJson(["status"])).config.problems.join(), '"floor.projectDirs" ignores "~"');
});

Deno.test("catastrophicAsk switches infra-destruction off, and nothing switches the floor off", async () => {
  using box = await dirty();
  box.config({ shell: { catastrophicAsk: false }, floor: { rules: { "history-rewrite": { enabled: false } } } });
  box.trust();
  const refused = await box.shell("git push -f");
  assertEquals(refused.rule, "history-rewrite");
  assertStringIncludes(refused.notice, 'unknown key "floor.rules.history-rewrite"');
  assertEquals((await box.shell("terraform destroy")).verdict, undefined);
});

Deno.test("the operator's rules understand commands and paths", async () => {
  using box = await dirty();
  box.config({
    floor: {
      custom: {
        publish: { verdict: "ask", commands: ["npm publish"], reason: "Releases go through CI." },
        migrations: { verdict: "deny", paths: ["db/migrations/*.sql"] },
        pasted: { verdict: "deny", commands: ["make\u00A0deploy"] },
        customers: { verdict: "deny", paths: ["*.csv"], on: ["read"] },
      },
    },
  });
  const cases = {
    "cd src && bash -c 'npm --silent publish'": "custom:publish",
    "make deploy": "custom:pasted",
    "echo npm publish; npm run publish": undefined,
    "sed -i s/a/b/ db/migrations/1.sql": "custom:migrations",
    "rm -rf db": "custom:migrations",
    "cat db/migrations/1.sql": undefined,
    "head data/all.csv": "custom:customers",
  };
  await Promise.all(
    Object.entries(cases).map(async ([command, rule]) => assertEquals((await box.shell(command)).rule, rule, command)),
  );
  assertStringIncludes((await box.shell("npm publish")).reason, "Releases go through CI.");
});

Deno.test("a mistyped key is named with the nearest real one, once a session, and the rest applies", async () => {
  using box = await dirty();
  box.config({
    shell: { catastrophicAks: false },
    onAsk: "deny",
    floor: { projectDirs: "x", rules: { "check-bypass": { enabled: false } } },
  });
  box.trust();
  const { verdict, notice } = await box.shell("git commit --no-verify");
  assertEquals(verdict, undefined);
  assertStringIncludes(notice, 'unknown key "shell.catastrophicAks" is ignored. Did you mean "shell.catastrophicAsk"?');
  assertStringIncludes(notice, 'Did you mean "floor.onAsk"?');
  assertStringIncludes(notice, '"floor.projectDirs" is ignored: it must be a list of strings.');
  assertEquals((await box.shell("ls")).stdout, "");
});

Deno.test("a config is read as editors save it", async () => {
  using box = await dirty();
  const text = '{\r\n\t"shell": { "catastrophicAsk": false }\r\n}\r\n';
  const utf16 = new Uint8Array(Uint16Array.from(`\uFEFF${text}`, (char) => char.charCodeAt(0)).buffer);
  for (const saved of [`\uFEFF${text}`, utf16]) {
    box.config(saved);
    box.trust();
    assertEquals((await box.tlc(["check", "terraform destroy"])).stdout.split(" ")[0], "pass");
  }
  for (const empty of ["", "// nothing yet\n"]) {
    box.config(empty);
    assertEquals((await box.tlcJson(["status"])).config.problems, []);
  }
});
