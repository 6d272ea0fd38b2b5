// What puts code or data where anyone can take a copy.
import { type Act, acts, type Command, type Table } from "./command.ts";

/** A registry on this machine, or one that exists to be tried on. */
const TRIAL_REGISTRY =
  /\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|verdaccio)\b|\bfile:|test\.pypi\.org|[ =](test-?pypi|local)(?= )|int\.nugettest\.org| (-s|--source)[ =][./~]/i;

function isForReal({ call, line }: Command): boolean {
  const settings = [...call.state.variables].filter(([name]) => /registry|repository|publish_url/i.test(name));
  return !TRIAL_REGISTRY.test(`${line}${settings.map(([, { values }]) => values[0]).join(" ")} `) &&
    call.env("npm_config_dry_run") !== "true";
}

const uploads = acts("publishes", "publishes a package, and a published version cannot be taken back");
const publishes = (phrases: string, unless?: RegExp, when?: RegExp): Act =>
  uploads(phrases, { unless, when, only: isForReal });
const withdraws = acts("destroys-infrastructure", "withdraws a published package");
const opens = acts("publishes", "makes a repository or a gist public");
const exposes = acts("publishes", "lets anyone read stored objects");

export const PUBLISHING: Table<Act[]> = {
  "npm pnpm yarn bun": [
    publishes("(?:workspace \\S+ |workspaces foreach (?:\\S+ )*?|recursive )?(?:npm )?publish"),
    publishes("(?:changeset|lerna|vsce|jsr) publish|semantic-release"),
    withdraws("(?:npm )?(?:unpublish|deprecate)", { only: isForReal }),
    acts("publishes", "makes a package public")("access (?:public|set status=public)"),
  ],
  "deno jsr poetry uv hatch pdm flit rye maturin lerna changeset changesets vsce ovsx wasm-pack rush elm spago wally nimble":
    [publishes("publish")],
  cargo: [
    publishes("(?:workspaces |ws )?publish", / -n /),
    publishes("release", / --no-publish /, / (-x|--execute) /),
    withdraws("yank", { unless: / --undo / }),
  ],
  "twine maturin anaconda cabal stack luarocks conan": [publishes("upload", / --check /)],
  gem: [publishes("push"), withdraws("yank")],
  rake: [publishes("release")],
  "dotnet nuget choco": [publishes("nuget push|push"), withdraws("nuget delete|delete")],
  "mvn mvnw": [
    publishes(
      "(?:\\S+ )*(?:deploy(?::deploy(?:-file)?)?|release:perform)",
      /-D(dryRun|maven\.deploy\.skip)| (-pl|--projects) deploy /,
    ),
  ],
  "gradle gradlew": [
    publishes(
      "(?:\\S+ )*(?:\\S*:)?publish(?!\\w*(?:Local|Test))(?:[A-Z]\\w*)?",
      / (-m |(-x|--exclude-task|--task) \S*publish)/,
    ),
  ],
  sbt: [publishes("(?:\\S+ )*publish(?:Signed)?")],
  "dart flutter": [publishes("pub publish", / -n /)],
  "mix rebar3 gleam": [publishes("(?:hex[. ])?publish"), withdraws("hex[. ]retire")],
  pod: [publishes("(?:trunk|repo) push"), withdraws("trunk (?:delete|deprecate)")],
  swift: [publishes("package-registry publish")],
  helm: [publishes("push|cm-push")],
  "ansible-galaxy": [publishes("collection publish")],
  nx: [publishes("release publish")],
  goreleaser: [publishes("release", / --(snapshot|skip[=-]\S*publish)/)],
  "semantic-release release-it np": [publishes("", /^ (version|changelog) | (-d|--no-publish|--no-npm\S*) /)],
  "publish-module publish-script publish-psresource": [publishes("")],
  "gh glab hub tea": [
    opens("repo (?:create|new|edit|update)", { when: / (--public(=true)?|--visibility[ =]public) /i }),
    opens("gist (?:create|new)", { when: / (-p|--public(=true)?) / }),
    opens("snippet create", { when: / (-v|--visibility)[ =]public / }),
  ],
  aws: [exposes("s3api put-bucket-acl", { when: /[ =]public-read/ })],
  "gsutil gcloud": [
    exposes("(?:iam|acl) ch|storage buckets add-iam-policy-binding", { when: /allUsers/i, unless: / -d / }),
  ],
  mc: [exposes("(?:anonymous|policy) set public")],
};
