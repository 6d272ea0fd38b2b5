// Programs that fetch from, and send to, other machines.
import { basename, join } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { derivedFrom, FETCHED, secretMarksIn, UNKNOWN } from "../marks.ts";
import { initialState } from "../state.ts";
import { forgeRequest } from "./forge.ts";

function connect(call: Call, addresses: readonly string[]): string {
  return addresses.map((address) => {
    if (address.startsWith("file://")) return call.read(address.slice("file://".length));
    call.emit({ kind: "connect", address });
    return FETCHED;
  }).join("");
}

/** For requests whose path is enough to tell that they destroy something. */
function request(call: Call, method: string, address: string, body: string): void {
  if (method === "GET") return;
  const [, host = "", path = ""] = /^(?:\w+:\/\/)?(?:[^/@]*@)?([^/]*)([^?#]*)/.exec(address)!;
  if (host === "api.github.com") return forgeRequest(call, method, path, body);
  if (method !== "DELETE") return;
  const isLocal = /^(localhost|127\.0\.0\.1)?(:|$)/.test(host);
  const isSearchServer = /:9200$|\.(es|aoss)\.|elastic|opensearch/.test(host);
  // One index on this machine is a developer's own, and is built again from its source.
  if (/^\/(_all|\*)\/?$/.test(path) || (isSearchServer && !isLocal && /^\/[^/_][^/]*\/?$/.test(path))) {
    call.destroys("deletes search indices");
  }
}

function fileNameOf(url: string): string {
  return basename(url.split(/[?#]/)[0]!);
}

const CURL_BODIES = "d F H data data-binary data-ascii data-urlencode json form header";

const curl: Program = (call) => {
  const options = call.options(
    `${CURL_BODIES} o T X u A e b c w m x K D E r output upload-file request user user-agent referer cookie cookie-jar url
     write-out max-time connect-timeout retry retry-delay proxy config cacert cert key resolve data-raw output-dir proto netrc-file`,
  );
  const sent = options.values(CURL_BODIES).flatMap((body) => /^(?:[\w.[\]-]*=?)[@<]([^;]+)/.exec(body)?.[1] ?? []);
  for (const file of [...sent, ...options.values("T upload-file")]) call.read(file);
  const urls = [...options.operands, ...options.values("url")];
  const method = options.value("X request")?.toUpperCase() ?? "GET";
  for (const url of urls) request(call, method, url, options.values(`${CURL_BODIES} data-raw`).join("\n"));
  const content = connect(call, urls);
  const files = [...options.values("o output"), ...options.has("O remote-name") ? urls.map(fileNameOf) : []];
  for (const file of files) call.in(options.value("output-dir")).write(file, "replace", content);
  return files.length === 0 || files.includes("-") ? content : "";
};

const wget: Program = (call) => {
  const options = call.options("O o P T t U output-document directory-prefix header post-data post-file body-file");
  for (const file of options.values("post-file body-file")) call.read(file);
  const content = connect(call, options.operands);
  const file = options.value("O output-document");
  if (file === "-" || file === "/dev/stdout") return content;
  if (file !== undefined) call.write(file, "replace", content);
  else {
    const directory = options.value("P directory-prefix") ?? ".";
    for (const url of options.operands) call.write(join(directory, fileNameOf(url)), "append", content);
  }
  return "";
};

export function runOnHost(call: Call, code: string | undefined): string {
  if (code === undefined) return UNKNOWN;
  // Wildcards and the home directory there are not ours.
  const state = {
    ...initialState(UNKNOWN),
    elsewhere: true,
    variables: new Map([["HOME", { values: ["~"], exported: true }]]),
  };
  const output = call.shell.spawn(code, state, { ...call.frame, remote: { kind: "host", mounts: new Map() } });
  return derivedFrom(call.stdin) + secretMarksIn(output);
}

const ssh: Program = (call) => {
  const [, ...command] = call.options("b c D E e F i J L l m O o p R S W w", { stopAtOperand: true }).operands;
  return runOnHost(call, command.length > 0 ? command.join(" ") : call.stdin);
};

export const NETWORK: ProgramTable = {
  curl,
  wget,
  ssh,
  "http https xh nc ncat netcat telnet lynx aria2c"(call) {
    const { operands } = call.options("o a w p output auth");
    const [method = "", url = "", ...fields] = operands;
    if (/^(delete|patch)$/i.test(method)) {
      request(call, method.toUpperCase(), url, fields.join("\n").replaceAll(":=", "="));
    }
    for (const operand of operands) {
      const file = /^[\w-]*=?@(.+)/.exec(operand)?.[1];
      if (file) call.read(file);
    }
    return connect(call, operands.filter((operand) => !/^[\w-]*[=@]/.test(operand)));
  },
};
