// The commands whose output is a secret, or a list of settings that may hold one.
import type { Call } from "./call.ts";
import { secretMarksIn } from "./marks.ts";
import { words } from "./options.ts";
import { isSecretVariable } from "./variables.ts";

/** `settings` are lines of names and values, which a filter can narrow. A `description` has them in one part. */
type Output = "secret" | "settings" | "description";

/** `phrase` is the command's words without its options, and `line` is all of them. */
type Entry = (phrase: string, line: string, call: Call) => Output | false;

function prints(phrases: string, flag?: RegExp, unless?: RegExp, output: Output = "secret"): Entry {
  return (phrase, line) =>
    new RegExp(`(?:^| )(?:${phrases})(?: |$)`).test(phrase) && (flag?.test(line) ?? true) && !unless?.test(line) &&
    output;
}

function lists(phrases: string, flag?: RegExp, unless?: RegExp): Entry {
  return prints(phrases, flag, unless, "settings");
}

/** For a subcommand that prints the one setting that is named after it. */
function gets(phrases: string): Entry {
  return (phrase) => {
    const names = new RegExp(`(?:^| )(?:${phrases}) (.+)`).exec(phrase)?.[1] ?? "";
    return words(names).some((name) => isSecretVariable(name.split(/[:.]/).at(-1)!)) && "secret";
  };
}

const kubernetesSecret: Entry = (_, __, { invocation: { options } }) => {
  const [verb = "", resources = ""] = options.operands;
  if (!/^(get|create)$/.test(verb) || !/(^|,)secrets?($|[/,.])/.test(resources)) return false;
  const format = `${options.value("o output") ?? ""}${options.value("template") ?? ""}`;
  const namesOnly = /range \$\w+, ?\$(\w+) ?:?= ?\.data ?\}\}(?!.*\$\1\b)/.test(format);
  return /^(yaml|json)$|\.data\b|"data"|=\{(\.|@|\.items(\[.?\])?)\}$/.test(format) && !namesOnly && "secret";
};

/** An image's variables are there for anyone who can pull it. */
const containerDescription: Entry = (phrase, _, call) => {
  const options = call.options("f format type");
  const isWhole = /^(json|\{\{ ?(json )?\.(Config)? ?\}\})$/.test(options.value("f format") ?? "json");
  const mayBeContainer = (options.value("type") ?? "container") === "container" &&
    options.operands.slice(1).some((name) => !/[:/]/.test(name));
  return /^(container |service )?inspect\b/.test(phrase) && isWhole && mayBeContainer && "description";
};

/** It prints what it decrypts, unless it is given a file for that. */
const decrypts: Entry = (_, line) =>
  / (-[qa]*d[qa]*|--decrypt|--export-secret-(sub)?keys)( |$)/.test(line) &&
  !/ (-o|--output|-out)[ =](?!-( |$))/.test(line) && "secret";

const TABLE: Record<string, Entry[]> = {
  "gh glab": [
    prints("^auth (?:token|git-credential get)"),
    prints("^auth status", / (-t|--show-token)\b/),
    gets("^config get"),
  ],
  git: [
    gets("^config(?: get)?(?= \\S+$)"),
    (_, line, { invocation }) => /^credential/.test(invocation.subcommand) && / (fill|get)$/.test(line) && "secret",
  ],
  "vault bao": [
    prints("^(?:kv get|print token|token (?:create|lookup)|unwrap)"),
    prints("^read (?!sys/)\\S+"),
    prints("^login", undefined, /-no-print/),
  ],
  "kubectl oc": [
    kubernetesSecret,
    prints("create token|^view-secret \\S+|^extract secret\\S+"),
    prints("config view", / --(raw|flatten)\b/),
    prints("^whoami", / (-t|--show-token)\b/),
  ],
  aws: [
    prints("configure export-credentials|(?:batch-)?get-secret-value|get-login-password|get-authorization-token"),
    prints("sts (?:get-(?:session|federation)-token|assume-role[\\w-]*)|create-access-key|eks get-token"),
    prints("get-role-credentials|generate-db-auth-token"),
    prints("ssm get-parameters?(?:-by-path)?", / --with-decryption/),
    gets("configure get"),
  ],
  "aws-vault": [prints("^export")],
  gcloud: [prints("print-(?:access|identity|refresh)-token|secrets versions access|api-keys get-key-string")],
  az: [
    prints("get-access-token|keyvault secret show|keys list|list-keys|credential (?:show|reset)|create-for-rbac"),
    prints("show-connection-string"),
    lists("appsettings list"),
  ],
  heroku: [prints("^(?:auth:token|pg:credentials:url|redis:credentials)"), lists("^config"), gets("^config:get")],
  "fly flyctl": [prints("^auth token|^tokens create")],
  railway: [lists("^(?:variables|vars)", undefined, / (--set|set|delete)\b/)],
  netlify: [lists("^env:list", / --(plain|json)/), gets("^env:get")],
  doppler: [
    lists("^secrets(?: download)?(?! (?:get|set|delete|upload))", undefined, /--only-names/),
    gets("^secrets get"),
    prints("^configure get token"),
  ],
  infisical: [lists("^export|^secrets(?! (?:get|set|delete|folders))"), gets("^secrets get")],
  dotenvx: [lists("^get$"), gets("^get")],
  op: [
    prints("^(?:read|inject|document get)", undefined, / (-o|--out-file)\b/),
    prints("^item get", / --(reveal|otp|format[= ]json)/),
  ],
  "bw rbw": [prints("^get (?!template|username|uri|folder)\\S+|^list items|^unlock")],
  bws: [prints("^secret (?:get|list)")],
  lpass: [prints("^show")],
  "pass gopass": [
    prints("^show|^(?!insert|add|edit|rm|mv|cp|ls|list|find|git|init|generate)\\S+/\\S+$", undefined, / (-c|--clip)/),
  ],
  security: [prints("^find-(?:generic|internet)-password", / -\w*[wg]\b/), prints("^dump-keychain", / -d\b/)],
  "secret-tool keyring": [prints("^(?:lookup|search|get)")],
  sops: [(_, line) => / (-d|--decrypt|decrypt) /.test(line) && !/ (-i|--in-place|--output)[ =]/.test(line) && "secret"],
  "ansible-vault": [prints("^view")],
  "rails": [prints("^credentials:(?:show|fetch)")],
  "terraform tofu": [gets("^output"), prints("^state pull")],
  pulumi: [prints("^(?:config|stack)", / --show-secrets/)],
  "npm pnpm yarn": [gets("^config get|^get"), prints("^token create")],
  "docker podman nerdctl": [lists("inspect", /\.Env\b/), containerDescription],
  "gpg gpg2 age rage": [decrypts],
  openssl: [(phrase, line, call) => /^(enc|aes)/.test(phrase) && decrypts(phrase, line, call)],
};

/** Options with a value that may come before the subcommand. */
const VALUED = /^(-[aRp]|--(app|profile|region|project|config|hostname|account|vault))$/;
/** With one of these, a program takes the secret on stdin and does not show it. */
const TAKES_SECRET = /^--(password-stdin|with-token|with-api-key|token-stdin)$/;
const AS_DOTENV = / (-s|--shell|--kv|--plain|export|env|--format=env)( |$)|\.Env\b/;

function entriesFor(name: string): Entry[] {
  if (/^(docker|git)-credential-/.test(name)) return [prints("get")];
  for (const names in TABLE) if (names.includes(name) && names.split(" ").includes(name)) return TABLE[names]!;
  return [];
}

/** The mark for what this command prints, if that may be a secret. */
export function secretOutput(call: Call): string {
  const { name, args, invocation, frame: { by } } = call;
  if (args.some((arg) => TAKES_SECRET.test(arg))) call.concealInput();
  if (args.includes("json.tool")) return secretMarksIn(call.stdin);
  const entries = entriesFor(name.toLowerCase());
  if (entries.length === 0 || (invocation.dryRun && !invocation.options.has("dry-run"))) return "";
  const phrase = args.filter((arg, at) => !/^-|\s/.test(arg) && !VALUED.test(args[at - 1] ?? "")).join(" ");
  if (/(^| )help$/.test(phrase) || args.includes("-h")) return "";
  const line = ` ${args.join(" ")}`;
  const output = entries.map((entry) => entry(phrase.slice(0, 1000), line.slice(0, 2000), call)).find(Boolean);
  if (!output) return "";
  if (output === "description") return call.trace.secret({ from: "description", lines: [] }, by);
  return call.trace.secret(
    output === "secret" ? { from: "command" } : { from: "settings", lines: [], isTable: !AS_DOTENV.test(line) },
    by,
  );
}

/** The mark for a list of all the variables that this command has. */
export function environmentOf({ state, frame, trace }: Call): string {
  const holders = [...state.variables].filter(([, { values }]) => secretMarksIn(...values)).map(([name]) => name);
  const local = frame.remote ? undefined : { holders, files: state.loaded ?? [] };
  return `${trace.secret({ from: "settings", lines: [], local }, frame.by)}\n`;
}
