import { reachedByMoves, withoutRefills } from "../../moves.ts";
import type { FloorRule } from "../../rule.ts";
import { lossByDiscard, lossByDrop } from "./discards.ts";
import { emptiedInputs, lossByRemoval, lossOfRepository, removalOf } from "./removals.ts";

export const workLoss: FloorRule = {
  id: "work-loss",
  verdict: "ask",
  summary:
    "Discarding uncommitted edits, untracked files, ignored data such as a database, a stash, unshared commits or `.git`. Silent when git says that nothing is at risk.",
  instead: "Commit or stash it first (`git stash -u`), or name only what is safe to lose.",
  check(effects, site) {
    const emptied = emptiedInputs(effects);
    const removals = [...withoutRefills(effects, site.world), ...reachedByMoves(effects, site.world)].flatMap((
      effect,
    ) => removalOf(effect, site, emptied));
    const repository = removals.flatMap((removal) => lossOfRepository(removal, site));
    return [
      ...repository,
      ...lossByRemoval(removals, site),
      ...lossByDiscard(effects, site),
      ...effects.flatMap((effect) => lossByDrop(effect, effects, site)),
    ];
  },
  examples: {
    catches: [
      "git reset --hard",
      "rm notes.txt",
      ": > src/app.ts",
      "cd missing; rm -rf *",
      "find . -name '*.ts' -delete",
      "git ls-files -m | xargs rm",
      "git clean -fdX",
      "cp .env.example .env",
      "git branch -D feature/x",
      "git switch main && git branch -f feature/x",
      "git checkout -B feature/x main",
      "git branch -M main feature/x",
      "git update-ref refs/heads/feature/x HEAD~1",
      "perl -ni -e 's/app/main/' src/app.ts",
      "awk '{ print $1 > FILENAME }' notes.txt",
      "sed -n '/todo/w notes.txt' notes.txt",
      "scp example.invalid:app/src/app.ts src/",
      "scp example.invalid:.env .",
      "rsync -a example.invalid:/srv/app/ .",
      "mv notes.txt x && rm x",
      "mv notes.txt missing/x; : > notes.txt",
      "mv notes.txt x && mv x notes.txt && : > notes.txt",
      "mv notes.txt a && mv a b && : > b",
      "mv notes.txt dist/ && rm dist/*",
      "mv src build/old && rm -rf build",
      "mv src lib && rm lib/app.ts",
      "mv src lib && find lib -name '*.ts' -delete",
      "mkdir out && mv notes.txt out && mv out /tmp/out && rm -rf /tmp/out",
    ],
    passes: [
      "rm README.md",
      "git branch -M trunk",
      "git branch -M feature/x",
      "git checkout -B feature/x",
      "git branch -f main HEAD",
      "git branch old && git checkout -B feature/x main",
      "perl -ni -e 'print unless /todo/' src/app.ts",
      "perl -ni.bak -e 's/app/main/' src/app.ts",
      "awk '$1 > 3 { print > \"big.txt\" }' notes.txt",
      "scp example.invalid:app/README.md example.invalid:logs/out.log .",
      "rsync -a example.invalid:results/ .",
      "rsync -a --exclude src example.invalid:/srv/app/ .",
      "rsync -au example.invalid:/srv/app/ .",
      "mv README.md x && rm x",
      "mv .env .env.bak && cp .env.example .env && npm test; mv .env.bak .env",
      "rm -f x && mv notes.txt x",
      "mv notes.txt x && mv x notes.txt && rm -f x",
      "mv src lib && rm lib/other.ts",
      "git switch main && git merge --squash feature/x && git commit -m x && git branch -D feature/x",
      "git stash -u && git reset --hard && git clean -fd",
      "git add -A && git commit -m wip && git reset --hard HEAD",
      "git stash apply && git stash drop",
      "cd missing && rm -rf *",
      "echo 'export {}' > src/app.ts",
      "git clean -fd -e notes.txt",
      "rm .git/index.lock",
    ],
  },
};
