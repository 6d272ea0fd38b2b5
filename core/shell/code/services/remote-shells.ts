// Tools other than ssh that run commands on, or copy files to, another machine.
import { basename, join } from "../../../lib/paths.ts";
import { quoteWord } from "../../../lib/text.ts";
import type { Call } from "../../call.ts";
import { isKnown, shown } from "../../marks.ts";
import { isExpendable } from "../../remote.ts";
import { runOnHost } from "../../run-on-host.ts";
import type { Table } from "./command.ts";

/** Returns what the other machine prints. */
type RemoteShell = (call: Call) => string | void;

const afterDashes = ({ args }: Call): string[] => args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
const asCode = (argv: readonly string[]): string => argv.map(quoteWord).join(" ");

function mirrors(call: Call, host: string, path: string): void {
  if (isExpendable(path)) return;
  call.hazard("destroys-remote", `deletes whatever else is in ${shown(path) || "~"} on ${host}`);
}

const rsync: RemoteShell = (call) => {
  const { operands } = call.invocation.options;
  const [, host, path = ""] =
    /^(?:rsync:\/\/)?(?:[^/:@]*@)?([^/:]+)(?::+|(?<=^rsync:.*)\/)(.*)/.exec(operands.at(-1) ?? "") ?? [];
  if (!host || (host.length === 1 && isKnown(host)) || !call.args.some((arg) => arg.startsWith("--del"))) return;
  for (const source of operands.slice(0, -1)) {
    mirrors(call, host, source.endsWith("/") || basename(source) === "." ? path : join(path || "~", basename(source)));
  }
};

const ansible: RemoteShell = (call) => {
  const options = call.options(
    "m a i u e l f module-name args inventory user extra-vars limit forks become-user private-key",
  );
  const [hosts = ""] = options.operands;
  if (options.has("C check list-hosts")) return;
  const given = options.value("a args") ?? "";
  const run = (code: string): string | void =>
    hosts === "localhost" ? call.run(["sh", "-c", code]).output : runOnHost(call, code, hosts);
  const module = (options.value("m module-name") ?? "command").split(".").at(-1)!;
  if (/^(command|shell|raw)$/.test(module)) return run(given);
  if (module === "reboot") return run("reboot");
  if (!/\bstate\W{1,4}absent/.test(given)) return;
  const name = /\b(?:path|dest|name)["']?[=:] ?["']?([^\s"',]+)/.exec(given)?.[1] ?? "";
  if (module === "file") return run(`rm -rf ${quoteWord(name)}`);
  if (/_db$|^(user|lvol|docker_volume)$/.test(module)) call.hazard("destroys-remote", `deletes ${name} on ${hosts}`);
};

/** Their own commands, one to a line or after a semicolon. */
const fileTransfer: RemoteShell = (call) => {
  const options = call.options("b c e i o P p u F");
  const host = options.operands[0]?.replace(/^.*@/, "") ?? "another machine";
  for (const line of [...options.values("c e"), call.stdin ?? ""].join("\n").split(/[;\n]/)) {
    const words = line.trim().split(/\s+/);
    if (/^m?rm$/.test(words[0]!)) runOnHost(call, ["rm", ...words.slice(1)].join(" "), host);
    else if (words[0] === "mirror" && / (-R|--reverse)/.test(line) && / (-e|--delete)/.test(line)) {
      if (!line.includes("--dry-run")) mirrors(call, host, words.at(-1)!);
    }
  }
};

export const REMOTE_SHELLS: Table<RemoteShell> = {
  rsync,
  ansible,
  "sftp lftp": fileTransfer,
  "pssh parallel-ssh pdsh clush"(call) {
    const valued = "h H l p t o e O x w g f hosts host user";
    const options = call.options(valued, { stopAtOperand: true });
    return runOnHost(call, options.operands.join(" "), options.value("H w g host"));
  },
  salt(call) {
    const [hosts, method = "", code] = call.options().operands;
    if (/^cmd\.(run|shell)/.test(method)) return runOnHost(call, code, hosts);
  },
  "tsh tailscale"(call) {
    if (call.args[0] === "ssh") return call.run(call.args).output;
  },
  vagrant: (call) => runOnHost(call, call.options("c command").value("c command"), "the virtual machine"),
  gh(call) {
    if (call.args.includes("ssh")) return runOnHost(call, afterDashes(call).join(" "), "the codespace");
  },
  "lxc incus multipass limactl nomad"(call) {
    const at = call.args.findIndex((arg) => arg === "exec" || arg === "shell");
    if (at < 0) return;
    const [name, ...argv] = call.with({ args: call.args.slice(at + 1) })
      .options("task workdir", { stopAtOperand: true, singleDash: true }).operands;
    return runOnHost(call, asCode(call.args.includes("--") ? afterDashes(call) : argv), name);
  },
  adb(call) {
    const [verb, ...command] = call.options("s t H P", { stopAtOperand: true }).operands;
    if (verb === "shell") return runOnHost(call, command.join(" "), "the device");
  },
  aws(call) {
    const options = call.options("command parameters instance-ids task");
    if (call.args.includes("execute-command")) return runOnHost(call, options.value("command"), options.value("task"));
    const list = /commands"?\s*[=:]\s*(.*)/s.exec(options.value("parameters") ?? "")?.[1];
    if (list === undefined) return;
    const quoted = [...list.matchAll(/"((?:\\.|[^"\\])*)"|^\[?'([^']*)'/g)].map(([, double, single]) =>
      double ?? single
    );
    runOnHost(call, quoted.join("\n") || list.replace(/^\[|\]$/g, ""), options.value("instance-ids"));
  },
  az(call) {
    const options = call.options("scripts n name");
    if (call.args.includes("run-command")) return runOnHost(call, options.value("scripts"), options.value("n name"));
  },
};
