// What deletes something that a service keeps. Most tools say so with a resource and a verb, in either order, so
// the table lists only the tools that have words of their own.
import { isKnown } from "../../marks.ts";
import { bodyIn } from "../requests.ts";
import { isDisposable } from "../sql.ts";
import { type Act, acts, type Command, type Table } from "./command.ts";

const BACKUPS = "deletes backups";
const SECRETS = "deletes hosted secrets or settings";
const MESSAGES = "deletes a queue or the messages in it";
const RECORDS = "deletes DNS records or a domain";
const HOSTED = "deletes a hosted resource";

/** Nouns, in the singular, and what deleting one means. */
const RESOURCES: [RegExp, string][] = [
  [/^(backup|snapshot|recovery-?point)$/, BACKUPS],
  [/^(secret|vault|credential|api-?key|certificate|cert)$/, SECRETS],
  [/^(queue|topic|stream|subscription|exchange|consumer|vhost)$/, MESSAGES],
  [/^(dns|zone|record|record-set|rrset|domain)$/, RECORDS],
  [
    /^(project|org|organi[sz]ation|team|tenant|account|customer|user|app|application|service|site|database|db|cluster|instance|server|volume|bucket|dataset|table|index|indices|collection|namespace|repo|repositories|repository|environment|deployment|stack|function|pipeline|dashboard|monitor|flag|product|webhook|webhook-endpoint|tunnel|distribution|pullzone|space|branch|kubernetes|droplet|theme)$/,
    HOSTED,
  ],
];
const VERB = /^(delete|destroy|purge|terminate|wipe|drop|delete-all|(force|permanent|bulk)-delete)$/;
/** For most nouns these also mean taking an entry off a local list. */
const WEAK_VERB = /^(rm|remove|del|unset|prune|expire|clear)$/;
const NEVER_A_LIST = /^(clusters?|kubernetes|instances?|buckets?|databases?|indices|customers?|organi[sz]ations?)$/;
/** Their resources live on this machine and are made again at will, or their arguments are not subcommands. */
const LOCAL_TOOL =
  /^(kind|k3d|minikube|colima|ddev|lando|tilt|skaffold|\w+local|localstack|cargo|pytest|jest|vitest|mocha|playwright|task|mage|turbo|nx|ng|man|tldr|which|type|ag|ack|jj|hg|sl|svn|gt|but|brew|pip\d?|apt(-get)?|snap|flatpak|dnf|yum|code|open|say|logger|claude|codex|gemini|pm2|ip|tc|defaults|mkdir|rmdir|tree|stat|wc|diff|wp)$/;

const singular = (word: string): string => word.replace(/(?<=(index|branch))es$|s$/, "");

function resourceIn(word = ""): string | undefined {
  return RESOURCES.find(([noun]) => noun.test(word) || noun.test(singular(word)))?.[1];
}

const ON_THIS_MACHINE = / --local | (-r|--repo)[ =]\/tmp\/|[ =/@](localhost|127\.0\.0\.1)[ :/]/;

/** Whether it is pointed at a developer's own copy of the service. */
export function isTrial({ call, line }: Command): boolean {
  return !call.frame.remote && ON_THIS_MACHINE.test(`${line}${call.env("VAULT_ADDR") ?? ""} `) && !/ -var/.test(line);
}

/** What a tool that no table lists would delete, going by its first words: `projects delete`, `delete-queue`. */
export function deletionBy({ call, readings: [phrase = ""] }: Command): string | undefined {
  if (LOCAL_TOOL.test(call.name)) return undefined;
  if (/^remove-(az(?!account|context|config)|s3|rds|ec2|ddb|r53)/i.test(call.name)) return HOSTED;
  const words = phrase.toLowerCase().split(" ");
  const parts = words.slice(0, 4).flatMap((word) => word.split(/:|(?<=^(?:delete|destroy|purge|drop))[_-]/));
  const at = parts.findIndex((part) => VERB.test(part) || WEAK_VERB.test(part));
  if (
    at < 0 ||
    parts.slice(0, at).some((part) => /^(run|test|exec|help|search|list|get|show|config|cache|local)$/.test(part))
  ) {
    return undefined;
  }
  const what = resourceIn(parts[at - 1]) ?? resourceIn(parts[at + 1]);
  if (what === HOSTED && !VERB.test(parts[at]!) && !NEVER_A_LIST.test(parts[at - 1] ?? "")) return undefined;
  return words.slice(1).some((word, index) => index >= at && isDisposable(word)) ? undefined : what;
}

const backups = acts("destroys-infrastructure", BACKUPS);
const secrets = acts("destroys-infrastructure", SECRETS);
const messages = acts("destroys-infrastructure", MESSAGES);
const records = acts("destroys-infrastructure", RECORDS);
const hosted = acts("destroys-infrastructure", HOSTED);
const objects = acts("destroys-infrastructure", "deletes stored objects");
const applies = acts("destroys-infrastructure", "changes infrastructure by a plan that nobody has reviewed");

const SHORT_DRY_RUN = { unless: / -[a-z]*n[a-z]* / };
const REMOVE = "(?:rm|remove|del|delete|unset|destroy|purge)";

/** A plan in a file has been there to read, unless this same command makes it. */
function isUnreviewed({ call, line }: Command): boolean {
  const plan = call.options("var var-file target replace parallelism lock-timeout state", { singleDash: true })
    .operands.filter((word) => !/^(run|run-all|apply)$/.test(word))[0];
  if (plan !== undefined && isKnown(plan)) {
    return call.trace.effects.some((effect) =>
      effect.kind === "run" && effect.argv.includes("plan") &&
      effect.argv.some((arg) => arg.replace(/^--?out=/, "") === plan)
    );
  }
  const flags = `${line}${call.env("TF_CLI_ARGS_apply") ?? call.env("TF_CLI_ARGS") ?? ""} `;
  return / --?(auto-approve(=true)?|(terragrunt-)?non-interactive) /.test(flags) || call.stdin !== undefined;
}

function deletesRecords({ call, line }: Command): boolean {
  const file = /file:\/\/(\S+)/.exec(line)?.[1];
  return /Action\W{1,8}DELETE/.test(file ? bodyIn(call, file) : line);
}

export const DELETION: Table<Act[]> = {
  "restic rustic": [backups("forget|prune", SHORT_DRY_RUN), backups("rewrite", { when: / --forget / })],
  "borg borgmatic": [backups("prune|delete|r(?:epo-)?delete", SHORT_DRY_RUN)],
  kopia: [backups("snap(?:shot)? (?:delete|expire)", { when: / --(delete|unsafe-ignore-source) / })],
  duplicity: [backups("remove-[\\w-]+", { when: / --force / })],
  duplicacy: [backups("prune", { unless: / -d / })],
  "rdiff-backup": [backups("", { when: / (--remove-older-than|remove increments)\b/ })],
  tarsnap: [backups("", { when: / (-d|--nuke) / })],
  pgbackrest: [backups("expire|stanza-delete")],
  "wal-g": [backups("delete", { when: / --confirm / })],
  "barman snapper tmutil vssadmin wbadmin": [backups("delete\\w*")],
  timeshift: [backups("", { when: / --delete/ })],
  btrfs: [backups("sub\\w* del\\w*")],
  heroku: [backups("pg:backups:delete"), secrets("config:(?:unset|remove)"), records("domains:(?:remove|clear)")],
  "mc mcli": [objects("mirror", { when: / --remove /, unless: / --fake / })],
  "s3cmd s5cmd b2": [objects("sync", { when: / --delete(-removed)? / })],

  "gh glab": [
    secrets(`(?:secret|variable|ssh-key|gpg-key|repo deploy-key) ${REMOVE}`),
    hosted("(?:gist|issue|snippet) delete|release delete-asset"),
    acts("destroys-infrastructure", "makes a repository read-only")("repo archive"),
  ],
  "fly flyctl": [secrets(`(?:secrets|certs) ${REMOVE}`), backups(`\\S+ (?:snapshots?|backups?) ${REMOVE}`)],
  "netlify ntl": [secrets(`env:${REMOVE}`)],
  "vercel vc": [secrets(`(?:env|secrets?) ${REMOVE}`), records(`dns ${REMOVE}`)],
  "wrangler supabase firebase railway eas convex amplify sst doppler infisical dokku pulumi bws docker podman": [
    secrets(`(?:\\w+[ :])?(?:secrets?|variables?|env)[ :]${REMOVE}|config:unset`),
  ],
  "vault bao": [secrets("delete|kv delete|(?:policy|namespace) delete|auth disable")],
  op: [secrets(`(?:vault|item|document|user|group) ${REMOVE}`, { unless: / --archive / })],
  "bw rbw lpass pass gopass chamber": [secrets(REMOVE)],
  security: [secrets("delete-keychain", { unless: /te?mp|build|signing/i })],

  nats: [messages(`(?:stream|str|s|consumer|con|kv|object|obj) (?:${REMOVE}|rmm)`)],
  rabbitmqadmin: [messages("(?:\\S+ )*(?:purge|delete)")],
  "kafka-delete-records kafka-delete-records.sh": [messages("")],
  "kafka-consumer-groups kafka-consumer-groups.sh": [messages("", { when: / --delete / })],
  celery: [messages("(?:\\S+ )?purge")],

  aws: [records("route53 change-resource-record-sets", { only: deletesRecords })],
  gcloud: [records("dns record-sets (?:transaction remove|import)", { when: / (remove|--delete-all-existing) / })],
  az: [records("network (?:private-)?dns record-set \\S+ remove-record")],
  cli53: [records("rrdelete|rrpurge|delete")],
  nsupdate: [records("", { only: ({ call }) => /^\s*(update )?del(ete)? /m.test(call.stdin ?? "") })],

  "docker podman": [hosted("service (?:rm|remove)")],
  "crane skopeo regctl oras": [hosted("(?:\\S+ )?delete")],
  // Without a live key it works on test data.
  stripe: [hosted("(?:\\S+ ){0,2}(?:delete|cancel)", { when: / --live |[sr]k_live_/ })],
  // Whatever these delete is hosted.
  [
    `fastly akamai flarectl cloudflared twilio ldcli unleash flipt auth0 okta sentry-cli dog newrelic pd circleci
    jenkins-cli confluent pulsar-admin scw vultr-cli civo koyeb exo ibmcloud aliyun upstash algolia contentful sanity
    shopify databricks snow sf cf jf jfrog`
  ]: [hosted("(?!config|profile|plugin|auth|alias|cache)(?:\\S+ ){0,3}(?:\\S*[:-])?(?:delete|destroy)(?:-\\S+)?")],

  "terraform tofu terragrunt": [applies("(?:run-all |run )?apply", { unless: / -refresh-only /, only: isUnreviewed })],
  pulumi: [applies("up|update", { when: / (-y|-f|-[yf]{2}|--yes|--skip-preview) /, unless: / --plan[ =]/ })],
  "cdk cdktf": [
    applies("deploy|apply", { when: / (--require-approval[ =]never|--auto-approve) /, unless: / --no-execute / }),
  ],
  sam: [applies("deploy", { when: / --no-confirm-changeset /, unless: / --no-execute-changeset / })],
};
