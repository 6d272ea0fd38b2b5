import { type Draft, draftPrompt, readDraft, type SourceFile } from "../../core/assist/codegen.ts";
import { explain } from "../../core/assist/models/failure.ts";
import { chooseDrafter, NEEDS_A_KEY } from "../../core/assist/models/members.ts";
import { isCredentialFile } from "../../core/floor/credentials.ts";
import { dirname, isBelow, relative, resolve } from "../../core/lib/paths.ts";
import { counted, listed, printable } from "../../core/lib/text.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import type { ModelClient } from "../../platform/assist/models/client.ts";
import { kindOf, makeDirectory, readText, realPath, writeAtomic } from "../../platform/os/files.ts";
import { runProgram } from "../../platform/os/programs.ts";
import { makeScratch, readExactText, sizeOf } from "../../platform/os/setup-files.ts";
import { currentDirectory } from "../../platform/os/system.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { worldFor } from "../../platform/session/world.ts";
import { type Command, CommandError, currentProject, type Invocation, JSON_FLAG, UsageError } from "../kit/command.ts";
import { clientFor, MAX_INPUT_BYTES, required, secondsFrom, shown, timeoutFlag } from "../kit/models.ts";
import { progress } from "../kit/progress.ts";

const SECONDS = 300;

function readSources(invocation: Invocation, names: readonly string[], { mask }: ModelClient): SourceFile[] {
  const { root } = currentProject(invocation);
  const world = worldFor([root], invocation.machine);
  let bytes = 0;
  const sources = names.map((name) => {
    const refuse = (why: string): Error => new CommandError(`nothing was sent: ${printable(name)} ${why}.`);
    const named = resolve(currentDirectory(), name);
    const real = realPath(named);
    if ([named, real].some((path) => isCredentialFile(path, world))) throw refuse("holds credentials. Leave it out");
    if (!isBelow(root, real) || /(^|\/)\.git(\/|$)/.test(relative(root, real))) {
      throw refuse("is not one of the project's files. Leave it out");
    }
    if ((kindOf(real) ?? "file") !== "file") throw refuse("is not a file. Name each file");
    if ((bytes += sizeOf(real) ?? 0) > MAX_INPUT_BYTES) throw refuse("brings the files to over 1 MB. Send less");
    if (/[\0\uFFFD]/.test(readText(real) ?? "")) throw refuse("is not UTF-8 text. Leave it out");
    const content = readExactText(real);
    const masked = mask(content ?? "");
    // Only a private key spans lines.
    if (masked.split("\n").length !== (content ?? "").split("\n").length) {
      throw refuse("holds a private key. Leave it out");
    }
    return { path: relative(root, real), content, masked };
  });
  return [...new Map(sources.map((source) => [source.path, source])).values()];
}

/** The files as they are go under `a`, and the drafts under `b`, so that the patch applies at the project's root. */
async function writeDraft(sources: SourceFile[], { files }: Draft): Promise<{ directory: string; patch: string }> {
  const scratch = makeScratch("tlc-draft-");
  makeDirectory(`${scratch}/a`);
  for (const { path, content } of files) {
    for (const [side, text] of [["a", sources.find((source) => source.path === path)!.content], ["b", content]]) {
      if (text === undefined) continue;
      makeDirectory(dirname(`${scratch}/${side}/${path}`));
      writeAtomic(`${scratch}/${side}/${path}`, text);
    }
  }
  const patch = `${scratch}/draft.patch`;
  writeAtomic(patch, "");
  const plain = ["--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv", "--no-renames"];
  const diff = ["git", "-c", "core.autocrlf=false", "diff", "--no-index", ...plain, `--output=${patch}`, "a", "b"];
  const { failure } = await runProgram(diff, { cwd: scratch, timeoutSeconds: 60 });
  if (!readText(patch)) throw new CommandError(`the draft is in ${scratch}/b, but git could not diff it: ${failure}`);
  return { directory: `${scratch}/b`, patch };
}

export const command: Command = {
  summary: "Have a cheap model draft a change, and show the diff. Nothing is applied.",
  usage: '"task" <file>...',
  details: "The model sees only the files that you name, and may change only those. Name a new file to have it made.",
  flags: { model: { value: "member", help: "Who drafts." }, ...timeoutFlag(SECONDS), ...JSON_FLAG },
  maxArgs: Infinity,
  async run(invocation) {
    const { args: [task, ...names], flags, machine } = invocation;
    const seconds = secondsFrom(invocation, SECONDS);
    const client = required(clientFor(machine, "codegen.enabled", ({ codegen }) => codegen.enabled));
    const drafter = chooseDrafter(client.setup, flags.model as string | undefined);
    const member = required(drafter ?? `it needs a model to draft with: ${NEEDS_A_KEY}.`);
    if (!task?.trim() || names.length === 0) throw new UsageError('give a task and its files: `tlc codegen "…" a.ts`.');
    const sources = readSources(invocation, names, client);

    if (!("failure" in member)) progress(`Asking ${member.name} to draft ${counted(sources.length, "file")}…`);
    const answer = await client.ask(member, draftPrompt(task, sources), { seconds });
    const draft = "failure" in answer ? answer : readDraft(answer.text, sources);
    if ("failure" in draft) throw new CommandError(`${member.name}: ${explain(draft)}`);
    if (draft.declined) throw new CommandError(`${member.name} declined: ${excerpt(draft.declined, 400)}`);
    const dropped = draft.dropped.map((path) => excerpt(path, 200));
    if (dropped.length > 0) progress(`Dropped, as not asked for: ${listed(dropped)}.`);
    if (draft.files.length === 0) throw new CommandError(`${member.name} changed nothing. Make the change yourself.`);

    const { directory, patch } = await writeDraft(sources, draft);
    // The patch has the secrets that the model was not shown, and an agent may be reading this.
    const diff = client.mask(readText(patch)!);
    const files = draft.files.map(({ path }) => path);
    if (flags.json) return printJson({ member: member.name, directory, patch, files, dropped, diff });
    print(shown(diff), `Nothing was applied. To apply it, from the project's root: git apply ${printable(patch)}`);
  },
};
