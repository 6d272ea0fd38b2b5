// Cloud, deployment and migration tools, by the subcommands with which each destroys something.
import type { Call, Program, ProgramTable } from "../call.ts";
import { destructiveSql, isDisposable } from "../code/sql.ts";
import { FETCHED } from "../marks.ts";
import { runOnHost } from "../run-on-host.ts";

const HARMLESS_FLAG =
  /^(-h|--dryrun(=(?!false|none).*)?|--what-if|--preview-only|--generate-cli-skeleton|--pretend|--sql)$/;

const RESOURCES = "destroys infrastructure";
const DATA = "drops a database or its data";
const STORAGE = "deletes stored objects";

/** What follows one of these is the name of the thing being looked at. */
const READING_VERB = /(^| )((describe|list|get)(-[\w-]+)?|show|read|invoke) .*/;

/** The words without the flags, the names that flags give, and prose such as a title. */
function subcommands({ args }: Call): string {
  return args.filter((arg, index) => !/^-|\s/.test(arg) && !/^--([\w-]*name|only|profile)$/.test(args[index - 1] ?? ""))
    .join(" ").replace(READING_VERB, "");
}

function hasFlag({ args }: Call, flag: RegExp): boolean {
  return args.some((arg) => flag.test(arg));
}

function isDryRun(call: Call): boolean {
  return call.invocation.dryRun || hasFlag(call, HARMLESS_FLAG) || call.args[0] === "help" ||
    call.args.at(-1) === "help";
}

function usesTestDatabase(call: Call): boolean {
  return hasFlag(call, /^(RAILS_ENV=|--env=)test(ing)?$/) || isDisposable(call.env("DATABASE_URL")) ||
    ["RAILS_ENV", "NODE_ENV", "MIX_ENV", "APP_ENV"].some((name) => call.env(name) === "test");
}

/** `phrases` is a pattern for consecutive words of the command. */
function destroys(what: string, phrases: string, also?: (call: Call) => boolean): Program {
  return (call) => {
    if (isDryRun(call) || (what === DATA && usesTestDatabase(call))) return;
    const given = subcommands(call);
    if (new RegExp(`(?:^| )(?:${phrases})(?: |$)`).test(given) || also?.(call)) call.destroys(what);
    // These print an object from a bucket.
    if (/^(storage )?cat |(^| )s3 cp s3:/.test(given)) return FETCHED;
  };
}

function withFlag(subcommand: string, flag: RegExp): (call: Call) => boolean {
  return (call) => ` ${subcommands(call)} `.includes(` ${subcommand} `) && hasFlag(call, flag);
}

/** For hosting tools that take a statement as an argument or on stdin. */
function runsSql(call: Call): boolean {
  return destructiveSql(
    [...call.args.map((arg) => arg.replace(/^--\w+=/, "")).filter((arg) => /^\s*\w+\s/.test(arg)), call.stdin].join(
      ";\n",
    ),
  ) !== undefined;
}

/** For frameworks that take code for their own ORM as an argument or on stdin. */
function emptiesModel(call: Call): boolean {
  const wipe = /\.objects\.all\(\)\.delete\(\)|\b[A-Z]\w*(\.all|\.unscoped)?\.(delete|destroy)_all\b|::truncate\(\)/;
  return /(^| )(shell(_plus)?|runner|r|console|c|tinker)( |$)/.test(subcommands(call)) &&
    [...call.args, call.stdin ?? ""].some((code) => wipe.test(code));
}

/** For a platform's tool that also runs commands there: after `run`, or as the value of an option. */
function hosting(program: Program): Program {
  return (call) => {
    const options = call.options("a r s e C app remote service environment command");
    const [subcommand, ...command] = options.operands;
    if (subcommand === "run" && /^(heroku|railway)$/.test(call.name)) {
      // Railway runs it here, with the service's variables.
      if (call.name === "railway") return call.run(call.args.slice(call.args.indexOf(command[0] ?? ""))).output;
      return runOnHost(call, command.join(" "));
    }
    if (!options.operands.includes("ssh")) return program(call);
    const dashes = call.args.indexOf("--");
    return runOnHost(
      call,
      options.value("C command") ?? (dashes < 0 ? undefined : call.args.slice(dashes + 1).join(" ")),
    );
  };
}

const aws: Program = (call) => {
  const [service, verb, source] = call.options("profile region endpoint-url output exclude include").operands;
  if (service === "s3" && (verb === "cp" || verb === "sync") && source && !source.startsWith("s3://")) {
    call.read(source, { recursive: () => false });
  }
  // An emulator, such as LocalStack.
  const endpoint = call.options("endpoint-url").value("endpoint-url") ?? call.env("AWS_ENDPOINT_URL") ?? "";
  if (!call.frame.remote && /^https?:\/\/(localhost|127\.0\.0\.1)(:|\/|$)/.test(endpoint)) return;
  return destroys(
    RESOURCES,
    "s3 (?:rm|rb)|(?:delete|terminate|purge|batch-delete)-(?!message|tags|alarms|change-set)[\\w-]+|schedule-key-deletion",
    withFlag("s3 sync", /^--delete$/),
  )(call);
};

export const INFRASTRUCTURE: ProgramTable = {
  "terraform tofu terragrunt": destroys(
    RESOURCES,
    "^destroy|run-all destroy|state rm|workspace delete",
    withFlag("apply", /^--?destroy(=true)?$/),
  ),
  pulumi: destroys(RESOURCES, "destroy|down|stack rm|state delete"),
  "cdk cdktf vagrant": destroys(RESOURCES, "destroy"),
  "serverless sls sst": destroys(RESOURCES, "remove"),
  helm: destroys("removes a release from a cluster", "uninstall|delete|del|un"),
  helmfile: destroys("removes releases from a cluster", "destroy|delete"),
  aws,
  "gcloud az doctl hcloud linode-cli oci openstack eksctl kops sam argocd velero pscale neonctl railway render":
    hosting(destroys(
      RESOURCES,
      "(?<!config \\S+ )(?:delete|destroy|delete-batch|purge)|storage rm|(?:droplet|volume|databases|cluster) rm",
      withFlag("storage rsync", /^--delete-unmatched/),
    )),
  azd: destroys(RESOURCES, "^down"),
  "amplify ampx copilot eb": destroys(RESOURCES, "^(?:(?:app|env|svc|sandbox) )?(?:delete|terminate)|env remove"),
  "flux istioctl": destroys(RESOURCES, "^uninstall|^delete"),
  nomad: destroys(RESOURCES, "volume delete", withFlag("stop", /^--?purge$/)),
  virsh: destroys(RESOURCES, "vol-(?:delete|wipe)", withFlag("undefine", /^--remove-all-storage$/)),
  vault: destroys(DATA, "secrets disable|kv (?:destroy|metadata delete)"),
  etcdctl: destroys(DATA, "(?!)", withFlag("del", /^--(prefix|from-key)$/)),
  consul: destroys(DATA, "(?!)", withFlag("kv delete", /^--?recurse$/)),
  rabbitmqctl: destroys(DATA, "(?:force_)?reset|delete_(?:vhost|queue)|purge_queue"),
  "influx rpk": destroys(DATA, "(?:bucket|org|topic) delete"),
  azcopy: destroys(STORAGE, "^(?:remove|rm)", withFlag("sync", /^--delete-destination(=true)?$/)),
  "gsutil s3cmd s5cmd mc": destroys(STORAGE, "rm|rb|del", withFlag("rsync", /^-\w*d/)),
  rclone: destroys(STORAGE, "purge|delete|sync"),
  bq: destroys(DATA, "rm", runsSql),
  "fly flyctl": hosting(destroys(RESOURCES, "destroy|(?:apps|volumes?|vol) (?:delete|remove|rm)")),
  heroku: hosting(destroys(RESOURCES, "destroy|(?:apps|addons):destroy|pg:reset", runsSql)),
  vercel: destroys(RESOURCES, "^(?:remove|rm)|(?:project|domains) (?:remove|rm)"),
  "netlify firebase": destroys(RESOURCES, "\\w+:delete|database:remove|hosting:disable"),
  "wrangler turso": destroys(RESOURCES, "(?<!(?:secret|key) )delete|destroy", runsSql),
  supabase: destroys(DATA, "db reset|(?:projects|branches) delete", withFlag("stop", /^--no-backup$/)),
  "zfs zpool": destroys("destroys a volume", "destroy"),
  "kafka-topics kafka-topics.sh": destroys("deletes a topic", "(?!)", (call) => hasFlag(call, /^--delete$/)),
  prisma: destroys(
    DATA,
    "migrate reset",
    (call) => withFlag("db push", /^--(force-reset|accept-data-loss)$/)(call) || runsSql(call),
  ),
  "rails rake": destroys(
    DATA,
    "db:(?:drop|reset|purge|truncate_all|schema:load|migrate:reset|seed:replant)(?::\\w+)?",
    emptiesModel,
  ),
  "manage.py django-admin": destroys(DATA, "flush|reset_db|migrate \\w+ zero", emptiesModel),
  "artisan sail": destroys(DATA, "migrate:(?:fresh|reset|refresh)|db:wipe", emptiesModel),
  "mix console": destroys(DATA, "ecto\\.(?:drop|reset)|doctrine:(?:database|schema):drop"),
  "sequelize sequelize-cli typeorm knex": destroys(
    DATA,
    "db:drop|db:migrate:undo:all|schema:drop",
    withFlag("migrate:rollback", /^--all$/),
  ),
  "drizzle-kit": destroys(DATA, "(?!)", withFlag("push", /^--force$/)),
  "alembic flask": destroys(DATA, "downgrade base"),
  flyway: destroys(DATA, "clean"),
  "gradle gradlew mvn mvnw": destroys(DATA, "(?:\\S*:)?(?:flyway(?:Clean|:clean)|dropAll)"),
  goose: destroys(DATA, "reset|down-to 0"),
  atlas: destroys(DATA, "schema clean|clusters? delete"),
  wp: destroys(DATA, "db (?:reset|drop|clean)|site empty"),
  pg_dropcluster: destroys(DATA, ".+"),
  "liquibase dbmate mysqladmin migrate": destroys(DATA, "drop|drop-?[aA]ll"),
  "sqlx diesel dotnet": destroys(DATA, "database (?:drop|reset)"),
};
