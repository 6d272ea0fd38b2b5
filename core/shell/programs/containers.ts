// Container tools: their own destructive commands, and the commands that they run inside.
import { isAbsolute } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { UNKNOWN } from "../marks.ts";
import { initialState } from "../state.ts";

const RUN_OPTIONS =
  `e v w u p l m h env volume workdir user publish label name network net env-file entrypoint platform mount
  memory cpus index add-host hostname restart gpus pull shm-size ulimit cap-add cap-drop device security-opt tmpfs ipc`;

/** Inside, only the mounted directories are ours. */
function runInside(call: Call, argv: readonly string[], volumes: readonly string[] = [], workdir = UNKNOWN): string {
  const mounts = new Map(volumes.flatMap((volume): [string, string][] => {
    const [source = "", inside, mode] = volume.split(":");
    return inside && mode !== "ro" && (isAbsolute(source) || source[0] === ".")
      ? [[inside, call.directoryAt(source)]]
      : [];
  }));
  return call.with({ state: initialState(workdir), frame: { remote: { kind: "container", mounts } } }).run(argv).output;
}

function runOrExec(call: Call): string {
  const options = call.options(RUN_OPTIONS, { stopAtOperand: true });
  const argv = [...options.values("entrypoint"), ...options.operands.slice(1)];
  const mounts = options.values("mount").map((mount) =>
    [/\b(?:source|src)=([^,]*)/, /\b(?:target|destination|dst)=([^,]*)/].map((field) => field.exec(mount)?.[1]).join(
      ":",
    )
  );
  return runInside(call, argv, [...options.values("v volume"), ...mounts], options.value("w workdir"));
}

const compose: Program = (call) => {
  const [subcommand, ...args] =
    call.options("f p file project-name profile env-file project-directory", { stopAtOperand: true }).operands;
  const inner = call.with({ args });
  if (subcommand === "exec" || subcommand === "run") return runOrExec(inner);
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
  if (subcommand === "exec" || subcommand === "run") return runOrExec(inner);
  if (call.invocation.dryRun) return;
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
  if (subcommand === "exec") return runInside(call, options.operands.slice(options.beforeDashes ?? 2));
  if (dryRun) return;
  if (subcommand === "delete" && (!REPLACEABLE.test(resource) || options.has("all A all-namespaces"))) {
    call.destroys("deletes resources from a cluster");
  }
};

export const CONTAINERS: ProgramTable = {
  "docker podman nerdctl": docker,
  "docker-compose podman-compose": compose,
  "kubectl oc": kubectl,
};
