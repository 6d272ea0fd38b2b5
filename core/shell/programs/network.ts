// Programs that fetch from, and send to, other machines.
import { basename, join } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { bodyIn, request } from "../code/requests.ts";
import { FETCHED } from "../marks.ts";
import { runOnHost } from "../run-on-host.ts";

function connect(call: Call, addresses: readonly string[]): string {
  return addresses.map((address) => {
    if (address.startsWith("file://")) return call.read(address.slice("file://".length));
    call.emit({ kind: "connect", address });
    return FETCHED;
  }).join("");
}

function fileNameOf(url: string): string {
  return basename(url.split(/[?#]/)[0]!);
}

const CURL_BODIES = "d F H data data-binary data-ascii data-urlencode json form header";

const curl: Program = (call) => {
  const options = call.options(
    `${CURL_BODIES} o T X u A e b c w m x K D E r output upload-file request user user-agent referer cookie cookie-jar url
     write-out max-time connect-timeout retry retry-delay proxy config cacert cert key resolve data-raw output-dir proto netrc-file
     unix-socket oauth2-bearer aws-sigv4`,
  );
  const sent = options.values(CURL_BODIES).flatMap((body) => /^(?:[\w.[\]-]*=?)[@<]([^;]+)/.exec(body)?.[1] ?? []);
  for (const file of [...sent, ...options.values("T upload-file")]) call.read(file);
  const urls = [...options.operands, ...options.values("url")];
  const bodies = options.values(`${CURL_BODIES} data-raw`).map((body) =>
    body[0] === "@" ? bodyIn(call, body.slice(1)) : body
  );
  const posts = options.has("d F data data-binary data-raw data-urlencode json form") && !options.has("G get");
  const method = options.value("X request") ?? (posts ? "POST" : "GET");
  if (!options.has("unix-socket")) { for (const url of urls) request(call, method, url, bodies.join("\n")); }
  const content = connect(call, urls);
  const files = [...options.values("o output"), ...options.has("O remote-name") ? urls.map(fileNameOf) : []];
  for (const file of files) call.in(options.value("output-dir")).write(file, "replace", content);
  return files.length === 0 || files.includes("-") ? content : "";
};

const wget: Program = (call) => {
  const options = call.options(
    "O o P T t U output-document directory-prefix header post-data post-file body-file method body-data",
  );
  const method = options.value("method") ?? (options.has("post-data") ? "POST" : "GET");
  for (const url of options.operands) request(call, method, url, options.values("post-data body-data").join("\n"));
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

const ssh: Program = (call) => {
  const valued = "B b c D E e F I i J L l M m O o p R S W w";
  const [host = "", ...rest] = call.options(call.name === "autossh" ? valued : valued.replace("M ", ""), {
    stopAtOperand: true,
  }).operands;
  // Its options may follow the host too.
  const command = call.with({ args: rest }).options(valued, { stopAtOperand: true }).operands;
  return runOnHost(call, command.length > 0 ? command.join(" ") : call.stdin, host.replace(/^.*@/, ""));
};

export const NETWORK: ProgramTable = {
  "curl curlie": curl,
  wget,
  "ssh autossh mosh": ssh,
  "http https xh xhs nc ncat netcat telnet lynx aria2c"(call) {
    const { operands } = call.options("o a w p output auth");
    const named = /^(get|head|post|put|patch|delete)$/i.test(operands[0] ?? "");
    const [method = "", url = "", ...fields] = named ? operands : [operands.length > 1 ? "POST" : "GET", ...operands];
    if (/^(http|xh)/.test(call.name) && !call.args.includes("--offline")) {
      request(call, method, url, [...fields, call.stdin].join("\n").replaceAll(":=", "="));
    }
    for (const operand of operands) {
      const file = /^[\w-]*=?@(.+)/.exec(operand)?.[1];
      if (file) call.read(file);
    }
    return connect(call, operands.filter((operand) => !/^[\w-]*[=@]/.test(operand)));
  },
};
