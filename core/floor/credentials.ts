// Which files hold credentials.
import { matchesPath } from "../lib/glob.ts";
import { basename, dirname, isWithin, join, relative } from "../lib/paths.ts";
import { redact } from "../secrets/redact.ts";
import type { World } from "../session/world.ts";
import { words } from "../shell/options.ts";

/** The credential stores under the home directory. Some are directories. */
export const HOME_FILES: readonly string[] = words(
  `.aws/credentials .aws/sso/cache .aws/cli/cache .azure/accessTokens.json .azure/msal_token_cache.json .kube/config
   .docker/config.json .npmrc .yarnrc.yml .gem/credentials .cargo/credentials .cargo/credentials.toml .m2/settings.xml
   .gradle/gradle.properties .config/gh/hosts.yml .config/hub .config/glab-cli/config.yml .config/rclone/rclone.conf
   .config/gcloud/credentials.db .config/gcloud/access_tokens.db .config/gcloud/legacy_credentials .config/git/credentials
   .config/gcloud/application_default_credentials.json .config/sops/age .terraform.d/credentials.tfrc.json .terraformrc
   .vault-token .s3cfg .boto .gnupg/private-keys-v1.d .gnupg/secring.gpg .password-store .cache/huggingface/token
   .config/openrouter/key .config/deepseek/key .config/inception/key .config/typesafe/key
   .composer/auth.json .fly/config.yml .oci/config Library/Keychains .local/share/keyrings`,
).concat(
  [
    "GitHub CLI/hosts.yml",
    ...words(
      `gcloud/credentials.db gcloud/access_tokens.db gcloud/legacy_credentials gcloud/application_default_credentials.json
     glab-cli/config.yml rclone/rclone.conf sops/age terraform.d/credentials.tfrc.json terraform.rc Composer/auth.json
     gnupg/private-keys-v1.d postgresql/pgpass.conf Microsoft/Credentials Microsoft/Protect Microsoft/UserSecrets`,
    ),
  ].map((store) => `AppData/Roaming/${store}`),
  "AppData/Local/Microsoft/Credentials",
);
const HOME_PATTERNS = [".*/auth.json", ".*/.credentials.json", ".*/oauth_creds.json"];

const DOTENV = /^\.env([._-].*)?$|.\.env$|^\.dev\.vars$/;
const TEMPLATE =
  /[._-](example|sample|template|tpl|tmpl|dist|defaults?|schema|pub|md|ts|js|enc|gpg|age)\b|^(example|sample|template)\./;
const ALWAYS =
  /^([._]netrc|\.pgpass|\.my\.cnf|\.pypirc|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)\w*|ssh_host_\w+_key|master\.key)$|\.(p12|pfx|jks|keystore|ppk)$/;
const PUBLIC_SSH_FILE = /\.pub$|^(config|known_hosts|authorized_keys|allowed_signers)/;
/** Often harmless, so their content decides. */
const BY_CONTENT =
  /\.(pem|key|tfvars|tfstate)$|^\.(npmrc|envrc)$|^\.?(credentials|secrets?|service[-_]?account|client_secret)([._-][\w.-]*)?\.(json|ya?ml|toml)$/;

const EXAMPLE =
  /^(\.?env[._-](example|sample|template|dist|defaults?)|(example|sample)\.env)$|^\.env\.\w+\.(example|sample)$/;

/** The text of the example files beside a dotenv file, which anyone may read. */
export function exampleFor(path: string, { files }: World): string {
  if (!isDotenvName(path)) return "";
  const folder = dirname(path);
  return files.list(folder).filter((name) => EXAMPLE.test(name)).map((name) => files.head(join(folder, name)) ?? "")
    .join("\n");
}

export function isDotenvName(path: string): boolean {
  const name = basename(path).toLowerCase();
  return DOTENV.test(name) && !TEMPLATE.test(name);
}

function holdsSecret(name: string, content: string | undefined): boolean {
  if (content === undefined) return /^(?!.*pub).*(key|secret|credential|service[-_]?account)/.test(name);
  if (/\.(pem|key)$/.test(name)) return content.includes("PRIVATE KEY") || !content.includes("-----BEGIN");
  const literal = content.replace(/=\s?["']?\$.*/g, "");
  return redact(literal) !== literal;
}

/** `path` may be relative when only part of it is known; then its name alone decides. */
export function isCredentialFile(path: string, { places: { home }, files, git }: World): boolean {
  const name = basename(path).toLowerCase();
  if (/^\/etc\/g?shadow-?$|^\/proc\/[^/]+\/environ$|\/run\/secrets\/|\/\.aws\/credentials$/.test(path)) return true;
  if (/(^|\/)\.ssh\/[^/]/.test(path)) return !PUBLIC_SSH_FILE.test(name) && files.kind(path) !== "directory";
  if (isWithin(home, path)) {
    const inHome = relative(home, path);
    if (/^(\.|Library|AppData)/.test(inHome) && HOME_FILES.some((file) => isWithin(file, inHome))) return true;
    if (inHome[0] === "." && HOME_PATTERNS.some((pattern) => matchesPath(pattern, inHome))) return true;
  }
  if (TEMPLATE.test(name) || !(ALWAYS.test(name) || DOTENV.test(name) || BY_CONTENT.test(name))) return false;
  if (files.kind(path) === "directory" || path.includes("/node_modules/")) return false;
  // Test settings and keys that are committed are public within the project already.
  if (
    /(^|[/._-])(tests?|testdata|fixtures?|development|ci)([/._-]|$)/.test(path.split("/").slice(-3).join("/")) &&
    name !== ".env" && git.isTracked(path)
  ) {
    return false;
  }
  return ALWAYS.test(name) || DOTENV.test(name) || holdsSecret(name, files.head(path));
}

/** The home's credential stores under a directory that exists to hold them, such as `~/.ssh`. */
export function isCredentialDirectory(path: string, { places: { home }, files }: World): boolean {
  if (files.kind(path) === "file" || path === home || path === join(home, ".config") || !isWithin(home, path)) {
    return false;
  }
  return /^\.(ssh|aws|gnupg|kube|azure|docker|config\/(gcloud|gh))$|^AppData\/Roaming\/(gcloud|GitHub CLI|gnupg)$/.test(
    relative(home, path),
  );
}

/** A file of names and values, whose harmless lines may be shown. The home's own stores are secret as a whole. */
export function isSettingsFile(path: string, { places: { home } }: World): boolean {
  if (isDotenvName(path)) return true;
  const name = basename(path).toLowerCase();
  const isStore = isWithin(home, path) && /^(\.|AppData\/Roaming\/)/.test(relative(home, path));
  return !isStore && !path.includes("/run/secrets/") && BY_CONTENT.test(name) && !/\.(pem|key)$/.test(name);
}

const MAX_DIRECTORIES = 300;
/** Other people's code and build output, which would use up the walk. */
const NOT_WALKED = /^(node_modules|\.git|\.?venv|vendor|target|dist|\.next|\.cache|__pycache__|Library|AppData)$/;

/** The files under a directory that are named like credential files, nearest first, and the home's own. */
export function* candidatesUnder(directory: string, { places: { home }, files }: World): Generator<string> {
  if (isWithin(directory, home)) {
    const stores = [...HOME_FILES, ...files.list(`${home}/.ssh`).map((name) => `.ssh/${name}`)];
    yield* stores.map((file) => join(home, file)).filter((path) => files.kind(path) === "file");
  }
  const queue = [directory];
  for (const folder of queue) {
    const isStore = /\/(\.ssh|\.aws|run\/secrets)$/.test(folder) ||
      (isWithin(home, folder) && relative(home, folder)[0] === ".");
    for (const name of files.list(folder)) {
      const path = join(folder, name);
      const lower = name.toLowerCase();
      const isNamed = (ALWAYS.test(lower) || DOTENV.test(lower) || BY_CONTENT.test(lower)) && !TEMPLATE.test(lower);
      if ((isNamed || (isStore && folder === directory)) && files.kind(path) === "file") yield path;
      // A name with an extension is taken for a file, which saves a system call for each.
      else if (queue.length < MAX_DIRECTORIES && !/.\.[a-z]{1,5}$/.test(lower) && !NOT_WALKED.test(name)) {
        queue.push(path);
      }
    }
  }
}
