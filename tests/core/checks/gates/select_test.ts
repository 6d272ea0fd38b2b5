import { assertEquals } from "@std/assert";
import { configSchema } from "../../../../core/config/schema.ts";
import { gatesOf } from "../../../../core/config/gates.ts";
import { unnarrowedJobs } from "../../../../core/checks/gates/select.ts";

const CHANGES = [...["a.ts", "b.py", "c.yaml"].map((path) => ({ path, status: "modified" })), {
  path: "gone.ts",
  status: "deleted",
}];

Deno.test("`auto` hands a linter only files that it can take", () => {
  const cases = {
    "npx eslint": ["a.ts"],
    "pnpm exec eslint --max-warnings 0": ["a.ts"],
    "uv run ruff check": ["b.py"],
    "python3 -m flake8": ["b.py"],
    "./lint.sh": ["a.ts", "b.py"],
    "rubocop": [],
    "npm run lint": [],
    "bun run lint": [],
    "deno task lint": [],
    "make lint": [],
    "npx tsc --noEmit": [],
    "go vet ./...": [],
    "cargo clippy": [],
    "./gradlew check": [],
    "eslint .": [],
    "eslint src/**/*.ts": [],
    "bash -c lint": [],
  };
  for (const [text, expected] of Object.entries(cases)) {
    const argv = text.split(" ");
    const config = configSchema.parse({ grind: { lintCommand: argv } });
    assertEquals(unnarrowedJobs(gatesOf(config), CHANGES, config)[0].command, [...argv, ...expected]);
  }
});
