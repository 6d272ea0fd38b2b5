import { GATE_KINDS } from "../../../core/config/gates.ts";
import { type Command, JSON_FLAG, UsageError, YES_FLAG } from "../../kit/command.ts";
import { runGates } from "./run.ts";
import { setGateCommand } from "./set.ts";
import { showStatus } from "./status.ts";

export const command: Command = {
  summary: "Run the gates (lint, test, docs, ui), see their outcome, or set them.",
  usage: "[status | run [lint | test | docs | ui] | test-command <command…> | lint-command <command…>]",
  details:
    "`run` runs every gate whole, switched on or not, and exits 1 unless all pass: use it in a git hook or CI.\n" +
    "`status` (the default) says how the last turn came out, from any worktree of the repository.\n" +
    "A command set here is written to the project's config and trusted. Give it as words, or as one quoted\n" +
    "string for the shell.",
  flags: { ...JSON_FLAG, fresh: { help: "Run a gate even if it has passed on these very files." }, ...YES_FLAG },
  actions: ["run", "status", "test-command", "lint-command"],
  operands: GATE_KINDS,
  maxArgs: Infinity,
  commandFollows: ["test-command", "lint-command"],
  run(invocation) {
    const [action = "status", ...rest] = invocation.args;
    if (action === "run") return runGates(invocation, rest);
    if (action === "status" && rest.length === 0) return showStatus(invocation);
    if (action === "test-command") return setGateCommand(invocation, "test", rest);
    if (action === "lint-command") return setGateCommand(invocation, "lint", rest);
    throw new UsageError("say `run`, `status`, `test-command` or `lint-command`. See `tlc gate --help`.");
  },
};
