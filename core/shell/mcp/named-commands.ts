// A tool that is named for a command, as that command: `docker_system_prune` with `volumes: true` is
// `docker system prune --volumes`. The shell's tables then judge it.
import type { Request } from "./request.ts";
import { objectOf } from "./resources.ts";
import { onlyReads } from "./verbs.ts";

const PROGRAMS = "docker podman terraform tofu terragrunt pulumi npm pnpm yarn cargo twine poetry gem restic borg ufw";
const PACKAGE = /^(package|crate|gem|module|library|extension|chart|wheel)$/;

function flagsOf(request: Request): string[] {
  return [...request.own].filter(([, value]) => value === true).map(([key]) => `--${key.replaceAll("_", "-")}`);
}

export function gitCommand(request: Request): string[] | undefined {
  const { words } = request.name;
  const [subcommand = "", ...rest] = words[0] === "git"
    ? words.slice(1)
    : words.length === 1 && request.concerns("git")
    ? words
    : [];
  if (!/^(reset|clean|push|commit|stash|checkout|restore|branch)$/.test(subcommand)) return;
  const flags = flagsOf(request).map((flag) => flag === "--directories" ? "-d" : flag === "--ignored" ? "-x" : flag);
  const modes = [...rest, ...request.texts(/^(mode|action|operation)$/)]
    .map((mode) => subcommand === "stash" ? mode : `--${mode}`);
  const message = subcommand === "commit" ? request.texts(/^message$/).flatMap((text) => ["-m", text]) : [];
  const remote = subcommand === "push" ? [request.text(/^remote$/) ?? "origin"] : [];
  const operands = request.texts(/^(branch|branch_name|name|target|ref|commit|files|paths)$/);
  return ["git", subcommand, ...modes, ...flags, ...message, ...remote, ...operands];
}

function kubectlCommand(request: Request): string[] | undefined {
  const [kind] = request.texts(/^(resource(_type|_kind)?|kind)$/);
  if (request.name.verb !== "delete" || !kind || !request.concerns("kubectl kubernetes k8s")) return;
  return ["kubectl", "delete", kind.toLowerCase(), ...request.texts(/^name$/), ...flagsOf(request)];
}

/** Every registry's client is judged alike, so one stands for all. */
function publishCommand(request: Request, registry: string[]): string[] | undefined {
  const { words } = request.name;
  const at = words.findIndex((word) => /^(publish|unpublish|yank)$/.test(word));
  if (at < 0) return;
  const object = objectOf({ words, at }).filter((word) => !/^(version|release|new)$/.test(word)).at(-1);
  const isPackage = PACKAGE.test(object ?? "") || request.concerns("npm pypi crates rubygems nuget maven jsr");
  return isPackage ? ["npm", words[at] === "publish" ? "publish" : "unpublish", ...registry] : undefined;
}

function programCommand(request: Request, registry: string[]): string[] | undefined {
  const program = request.concerns(PROGRAMS);
  if (!program) return;
  const given = request.texts(/^command$/);
  const words = given.length > 0
    ? given.filter((text) => /^\w+$/.test(text))
    : request.name.words.filter((word) => word !== program && word !== "cli");
  // `run_terraform_apply` names its subcommand second.
  if (/^(run|exec|execute)$/.test(words[0] ?? "")) words.shift();
  if (words.length === 0) return;
  // Nobody is at a terminal to read the plan, so the server has to approve it.
  const approval = words[0] === "apply" ? ["-auto-approve"] : program === "pulumi" ? ["--yes"] : [];
  const flags = flagsOf(request).map((flag) => flag.replace("--remove-volumes", "--volumes"));
  return [program, ...words, ...approval, ...flags, ...registry, ...request.texts(/^plan(_file|_path)?$/)];
}

/** For other programs than git. The server need not run the command, so it only stands for the call. */
export function namedCommand(request: Request): string[] | undefined {
  if (onlyReads(request.name) || request.says("dry status prepare config")) return;
  const registry = request.texts(/^(registry|repository)(_url)?$/).flatMap((url) => ["--registry", url]);
  return kubectlCommand(request) ?? publishCommand(request, registry) ?? programCommand(request, registry);
}
