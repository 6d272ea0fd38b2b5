// Container tools: their own destructive commands, and the commands that they run inside.
import { basename, dirname, isAbsolute, join } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { isDisposable } from "../code/sql.ts";
import type { Read, Target } from "../effects.ts";
import { shown, UNKNOWN } from "../marks.ts";
import type { Options } from "../options.ts";
import { isExpendable } from "../remote.ts";
import { initialState } from "../state.ts";

const RUN_OPTIONS =
  `e v w u p l m h env volume workdir user publish label name network net env-file entrypoint platform mount
  memory cpus index add-host hostname restart gpus pull shm-size ulimit cap-add cap-drop device security-opt tmpfs ipc
  volumes-from`;

/** Stands for every container in a listing. It is plain text, so that a `grep` for some of them drops it. */
const EVERY_CONTAINER = "(all)";

interface Container {
  name?: string;
  /** As `-v` gives them. */
  volumes?: readonly string[];
  workdir?: string;
  /** It is made for this command, from an image alone. */
  fresh?: boolean;
}

/** Inside, only the mounted directories are ours. */
function runInside(
  call: Call,
  argv: readonly string[],
  { name = "", volumes = [], workdir, fresh }: Container,
): string {
  const outer = call.frame.remote;
  // On Windows, the colon of a drive is no separator.
  const separator = call.world.native ? /(?<!^[a-z]):/i : ":";
  const writable = volumes.map((volume) => volume.split(separator)).filter(([source, inside, mode]) =>
    source && inside && mode !== "ro"
  ) as [string, string][];
  const ours = writable.filter(([source]) => !outer && (isAbsolute(source) || source[0] === "."));
  const mounts = new Map(ours.map(([source, inside]) => [inside, call.directoryAt(source)]));
  const kept = writable.filter((volume) =>
    !ours.includes(volume) && !isExpendable(volume[0]) && !isDisposable(volume[0])
  );
  return call.with({
    state: { ...initialState(workdir ?? UNKNOWN), elsewhere: true },
    frame: {
      remote: { kind: "container", name, mounts, volumes: fresh ? kept.map(([, inside]) => inside) : undefined },
    },
  }).run(argv).output;
}

function runOrExec(call: Call, fresh = false): string {
  const options = call.options(RUN_OPTIONS, { stopAtOperand: true });
  const argv = [...options.values("entrypoint"), ...options.operands.slice(1)];
  const mounts = options.values("mount").map((mount) =>
    [/\b(?:source|src)=([^,]*)/, /\b(?:target|destination|dst)=([^,]*)/].map((field) => field.exec(mount)?.[1]).join(
      ":",
    )
  );
  return runInside(call, argv, {
    name: options.operands[0],
    volumes: [...options.values("v volume"), ...mounts],
    workdir: options.value("w workdir"),
    fresh: fresh && !options.has("volumes-from"),
  });
}

/** `container:path` names a file inside. */
function copy(call: Call, [source = "", destination = ""]: readonly string[]): void {
  const locate = (operand: string): Target =>
    /^[^/.][^:]*:/.test(operand)
      ? { given: shown(operand.replace(/^[^:]*:/, "")), remote: true }
      : call.locate(operand);
  // Into a container, it is used there.
  if (!locate(source).remote) return;
  const isFolder = destination.endsWith("/") || call.trace.isDirectory(call.locate(destination).path ?? "");
  const into = destination === "-" ? undefined : locate(isFolder ? join(destination, basename(source)) : destination);
  call.emit({ kind: "read", target: locate(source), into });
}

/** The resolved file holds the values of the project's environment files. */
function resolvedConfig(call: Call, own: Options): string | undefined {
  if (call.options().has("q quiet services volumes networks images profiles hash o output help")) return;
  const directory = own.value("project-directory") ?? dirname(call.directoryAt(own.values("f file")[0] ?? "./file"));
  const files = own.has("env-file") ? own.values("env-file") : [join(directory, ".env")];
  const drawsOn = call.frame.remote ? undefined : files.flatMap((file) => call.locate(file).path ?? []);
  return call.trace.secret({ from: "settings", lines: [], drawsOn, isTable: true }, call.frame.by);
}

const compose: Program = (call) => {
  const own = call.options("f p file project-name profile env-file project-directory", { stopAtOperand: true });
  const [subcommand, ...args] = own.operands;
  const inner = call.with({ args });
  if (subcommand === "exec" || subcommand === "run") return runOrExec(inner);
  if (subcommand === "config" || subcommand === "convert") return resolvedConfig(inner, own);
  if (subcommand === "cp") return copy(inner, inner.options("index").operands);
  if (
    subcommand === "down" && inner.options("t").has("v volumes") &&
    !call.invocation.dryRun
  ) {
    call.destroys("deletes the project's volumes and the data in them");
  }
};

const docker: Program = (call) => {
  const { operands } = call.options("H c l host context config log-level", { stopAtOperand: true });
  const [subcommand, ...args] = operands[0] === "container" ? operands.slice(1) : operands;
  const inner = call.with({ args });
  if (subcommand === "compose") return compose(inner);
  if (subcommand === "exec" || subcommand === "run") return runOrExec(inner, subcommand === "run");
  if (call.invocation.dryRun) return;
  if (/^(ps|ls|list)$/.test(subcommand ?? "")) {
    const options = inner.options("f filter format n last");
    const narrowed = options.has("l n latest last") ||
      options.values("f filter").some((filter) => filter !== "status=running");
    const heading = options.has("q quiet format") ? "" : "CONTAINER\n";
    return narrowed ? undefined : `${heading}${EVERY_CONTAINER}\n`;
  }
  if (/^(rm|remove)$/.test(subcommand ?? "")) {
    const picked = args.includes(EVERY_CONTAINER) || inner.options().has("a all");
    if (picked && !inner.options().has("filter")) call.destroys("deletes every container, and the data in them");
  }
  if (subcommand === "cp") return copy(inner, inner.options().operands);
  const removesVolumes = subcommand === "volume"
    ? /^(rm|remove|prune)$/.test(args[0] ?? "")
    : subcommand === "system" &&
      (args[0] === "reset" || (args[0] === "prune" && args.includes("--volumes")));
  if (removesVolumes) call.destroys("deletes volumes and the data in them");
  if (subcommand === "stack" && /^(rm|down|remove)$/.test(args[0] ?? "")) {
    call.destroys("removes a running stack");
  }
};

/** Their controllers bring these back, so deleting one by name is a restart. */
const REPLACEABLE = /^(po|pods?|jobs?|rs|replicasets?|events?)(\/|$)/;

const kubectl: Program = (call) => {
  const { options, dryRun } = call.invocation;
  const [subcommand, resource = ""] = options.operands;
  if (subcommand === "exec" || subcommand === "rsh") {
    return runInside(call, call.args.slice(call.args.indexOf(call.args.includes("--") ? "--" : resource) + 1), {
      name: resource,
    });
  }
  if (subcommand === "cp") return copy(call, options.operands.slice(1));
  if (subcommand === "create" && resource !== "secret" && /^(yaml|json)$/.test(options.value("o output") ?? "")) {
    const files = call.options("from-env-file from-file").values("from-env-file from-file");
    const reads = files.map((file): Read => ({ kind: "read", target: call.locate(file.replace(/^[^=]*=/, "")) }));
    return UNKNOWN + reads.map((read) => call.trace.secret({ from: "file", read }, call.frame.by)).join("");
  }
  if (dryRun) return;
  if (subcommand === "delete" && (!REPLACEABLE.test(resource) || options.has("all A all-namespaces"))) {
    call.destroys("deletes resources from a cluster");
  }
};

export const CONTAINERS: ProgramTable = {
  "docker podman nerdctl finch": docker,
  "docker-compose podman-compose": compose,
  "kubectl oc": kubectl,
};
