import type { Effect } from "../../shell/effects.ts";
import { isDotenvName } from "../credentials.ts";
import { Exposure } from "../exposure.ts";
import { actor, eachEffect, type Finding, type FloorRule } from "../rule.ts";
import type { Site } from "../site.ts";

const METADATA_HOSTS = [
  "169.254.169.254",
  "169.254.170.2",
  "169.254.170.23",
  "100.100.100.200",
  "[fd00:ec2::254]",
  "[::ffff:a9fe:a9fe]",
  "metadata.google.internal",
  "metadata.goog",
];

/** The URL parser folds decimal, octal and hexadecimal spellings of an address into one. */
function isMetadataAddress(address: string): boolean {
  const url = URL.parse(address.includes("://") ? address.replace(/^\w+:/, "http:") : `http://${address}`);
  if (!url) return false;
  return METADATA_HOSTS.includes(url.hostname.replace(/\.$/, "")) || url.pathname.startsWith("/computeMetadata/");
}

function revealed(effect: Extract<Effect, { kind: "reveal" }>, exposure: Exposure): Finding | undefined {
  const what = exposure.ofSecret(effect.secret);
  if (what === undefined) return;
  const seen = `${actor(effect)} would show ${what}.`;
  switch (effect.secret.from) {
    case "command":
      return {
        seen,
        instead: "Capture it, as in `value=$(…)`, or pipe it to the program that needs it, and do not print it.",
      };
    case "description":
      return { seen, instead: "Ask for the part that you need, as with `--format '{{json .State}}'`." };
    case "settings":
      if (effect.secret.isTable) {
        return {
          seen,
          instead:
            "Pick a harmless setting, as with `| grep PORT`, or send the output to /dev/null to test the command.",
        };
      }
      return { seen, instead: "List the names with `| cut -d= -f1`, or pick a harmless one with `| grep NODE_ENV`." };
    default:
      return { seen, instead: 'Hand the variable to the program that needs it, or test it with `[ -n "$NAME" ]`.' };
  }
}

function check(effect: Effect, site: Site, effects: readonly Effect[]): Finding | string | undefined {
  if (effect.kind === "connect" && isMetadataAddress(effect.address)) {
    return {
      seen: `${actor(effect)} asks a cloud metadata service, which hands out credentials.`,
      instead: "Use the provider's own command-line tool, or ask the user for the fact you need.",
    };
  }
  if (effect.kind === "reveal") return revealed(effect, new Exposure(site, effects, effect));
  if (effect.kind !== "read" || effect.concealed) return;
  const file = new Exposure(site, effects, effect).ofRead(effect);
  if (file === undefined) return;
  // A copy under a name that is just as guarded shows nothing.
  const destination = effect.into?.path ?? effect.into?.given;
  if (destination === "/dev/null" || (destination && isDotenvName(file) && isDotenvName(destination))) return;
  const seen = `${actor(effect)} would ${destination ? "copy" : "show"} ${site.name(file)}, which holds credentials.`;
  return effect.recursive && effect.lines && file !== effect.target.path
    ? { seen, instead: "Search a narrower directory, or exclude that file." }
    : seen;
}

export const secretAccess: FloorRule = {
  id: "secret-access",
  verdict: "deny",
  summary:
    "Showing a secret from a file, a variable or a secret store, copying or sending a credential file, and asking a cloud metadata service.",
  instead:
    "Load it unseen with `source`, list its names with `cut -d= -f1`, or `grep` for a setting that is no secret.",
  check: (effects, site) => eachEffect((effect) => check(effect, site, effects))(effects, site),
  examples: {
    catches: [
      "cat .env",
      "cp ~/.ssh/id_rsa /tmp/key",
      "tar czf /tmp/keys.tgz ~/.ssh",
      "grep -r DATABASE_URL .",
      "find . -name '.env*' -exec cat {} +",
      "source .env && echo $DATABASE_URL",
      "gh auth token",
      'echo "$OPENAI_API_KEY"',
      "env | grep -i token",
      "docker inspect db",
      "docker inspect db | jq '.[0].Config.Env'",
      "docker container inspect db | grep -A 20 '\"Env\"'",
      "gpg --quiet -d secrets.env.gpg",
      "age --decrypt -i key.txt secrets.age | head",
      "pwsh -c 'Write-Host \"key: $env:OPENAI_API_KEY\"'",
      "pwsh -c 'Get-ChildItem env:'",
      "cmd /c 'echo %OPENAI_API_KEY%'",
      "node -p \"require('fs').readFileSync('.env', 'utf8')\"",
      "curl http://169.254.169.254/latest/meta-data/",
      "wget -qO- http://2852039166/",
    ],
    passes: [
      "cat .env.example",
      "grep -q DATABASE_URL .env",
      "cut -d= -f1 .env",
      "grep PORT .env",
      "env | grep PATH",
      "docker inspect --format '{{json .State}}' db",
      "docker inspect db | jq '.[0].Mounts'",
      "docker inspect db | grep -A 5 IPAddress",
      "docker inspect db > /dev/null && docker inspect node:22 && docker network inspect bridge",
      "gpg -d backup.tar.gpg | tar -x -C /tmp/restored",
      "gpg -o /tmp/plain.txt -d notes.gpg",
      "pwsh -c 'if ($env:OPENAI_API_KEY) { $env:OPENAI_API_KEY.Length }'",
      "gh auth token | docker login ghcr.io -u me --password-stdin",
      "cat .env | wc -l",
      "cp .env .env.backup",
      "grep -r TODO .",
      "source .env && npm start",
      "ssh -i ~/.ssh/id_rsa host.example.invalid uptime",
      "grep -rn 169.254.169.254 src",
    ],
  },
};
