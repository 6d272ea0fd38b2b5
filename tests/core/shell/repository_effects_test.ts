import { assertEquals } from "@std/assert";
import { workingRuns } from "../../../core/checks/evidence/runs.ts";
import { attribution } from "../../../core/rails/call/attribution/rail.ts";
import { englishIdentifiers } from "../../../core/rails/call/identifiers/rail.ts";
import { fires } from "../../../core/rails/operator/commands.ts";
import { sinceLastMove } from "../../../core/rails/operator/shown.ts";
import { analyze } from "../../../core/shell/analyze.ts";
import { worldOf } from "../../support/floor.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { testTable } from "../rails/content.ts";

/** Each row is a command and what `pick` must find in its analysis. */
function table(name, pick, rows) {
  Deno.test(name, async () => {
    using box = await new Sandbox().repository({ "README.md": "app\n" });
    const world = worldOf(box);
    const found = {};
    for (const command of Object.keys(rows)) {
      found[command] = pick(
        await analyze({ kind: "shell", command, dialect: "bash" }, world.places.projects[0], world),
      );
    }
    assertEquals(found, rows);
  });
}

const kinds = ({ effects }) => effects.map(({ kind }) => kind).filter((kind) => kind !== "run").join(" ");

table("git's and a forge's commands have typed effects", kinds, {
  "git add -A && git commit -m x && git push": "stage commit push",
  "git --config-env a=B --attr-source HEAD commit -m x": "commit",
  "git -c alias.up=push up": "push",
  "git switch -c topic": "new-branch switch-branch",
  "git checkout topic": "switch-branch move-head",
  "git apply fix.patch": "patch",
  "gh -R a/b pr create --fill": "pull-request",
  "gh pr create -f --body-file .env": "read pull-request",
  "patch -o out": "patch write",
  "gh pr ready --undo": "",
  "gh issue comment 1 -b hello": "message",
});

table(
  "a push names its remote and each branch",
  ({ effects }) => effects.filter(({ kind }) => kind === "push").map(({ remote, refs }) => ({ remote, refs }))[0],
  {
    "git push": { remote: "origin", refs: [{ branch: "HEAD", forced: false }] },
    "git push up +a:refs/heads/b": { remote: "up", refs: [{ branch: "b", forced: true }] },
    "git push --all": { remote: "origin", refs: [{ branch: undefined, forced: false }] },
  },
);

table("a dry run is told from a real one in one way", ({ effects }) => effects[0].dryRun, {
  "git push -n": true,
  "git commit -m x --help": true,
  "git add -n .": true,
  "git apply --check x": true,
  "gh pr create -f --dry-run": true,
  "kubectl delete ns x --dry-run=client": true,
  "npm test -- --help": true,
  "npm install x -h": true,
  "rsync -an a host:b": true,
  "git commit -n -m x": false,
  "git commit -m --dry-run": false,
  "git push --dry-run --no-dry-run": false,
  "git merge -Xtheirs topic": false,
  "git checkout -- --help": false,
  "git config core.hooksPath x --help": false,
  "git apply --stat --apply x": false,
  "gh pr create --title --help": false,
  "kubectl delete ns x --dry-run=none": false,
  "helm upgrade app chart --dry-run=false": false,
  "shutdown -h now": false,
  "constructor x": false,
});

table("a dry run has no effect beyond running", kinds, {
  "git push -n --force": "",
  "git commit --dry-run --no-verify": "",
  "git reset --hard --help": "",
  "git mv -n README.md b": "",
  "patch --dry-run README.md fix.patch": "",
  "gh pr create --dry-run -t x": "",
  "npm unpublish x --help": "",
});

table("a run says what kind of check it is", ({ effects }) => effects[0].check, {
  "npm test": "test",
  "tsc": "lint",
  "npm test --dry-run": undefined,
  "ls": undefined,
});

table("git's own options do not make a harmless command count as work", (found) => workingRuns(found).length, {
  "npm test && git -C . status": 1,
  "npm test && git -C . stash": 2,
});

table("`git stage` is `git add` to the floor too", kinds, { "git stage -f README.md": "stage read" });

table("checking out a file does not move HEAD", ({ effects }) => sinceLastMove(effects) !== undefined, {
  "git checkout README.md": false,
  "git checkout topic": true,
});

table(
  "`on: pr-open` fires for what the other rails take as a new pull request",
  ({ effects }) => effects.some((effect) => fires({ kind: "pr-open" }, effect)),
  { "glab mr create": true, "gh pr new": true, "gh pr view": false },
);

const CREDIT = "'Co-Authored-By: GPT-5 <noreply@openai.com>'";

testTable(attribution, "git's own options hide no commit", {
  catches: [`git --config-env a=B commit -m ${CREDIT}`, `git -c alias.ci=commit ci -m ${CREDIT}`],
  passes: [`gh pr create --dry-run -b ${CREDIT}`],
});

testTable(englishIdentifiers, "git's own options hide no new branch", {
  catches: ["git --config-env a=B switch -c feature/hata-düzeltme"],
});
