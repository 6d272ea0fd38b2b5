import { assertEquals } from "@std/assert";
import { mask } from "../../../core/secrets/mask.ts";
import { redact } from "../../../core/secrets/redact.ts";
import {
  isSecretName,
  maybeSecret,
  secretLines,
  secretsOfFile,
  secretsOfVariables,
} from "../../../core/secrets/values.ts";
import { randomText } from "./support.ts";

const random = randomText(7);
const [LONG, SHORT, HEX] = [random(40), `${random(9)}7x!`, random(40, "hex")];
const UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7";

const LABELLED = [
  [`{ secretAccessKey: "${LONG}" }`, LONG],
  [`"privateKey": "0x${HEX}${HEX.slice(0, 24)}"`, HEX],
  [`DB_PASS=${SHORT} ./migrate`, SHORT],
  [`PASS=${SHORT}`, SHORT],
  [`AccountName=acme;AccountKey=${LONG}==;EndpointSuffix=core.windows.net`, LONG],
  [`Server=db;Uid=sa;Pwd=${SHORT};`, SHORT],
  [`mongosh -u admin -p ${SHORT} --host db`, SHORT],
  [`git clone https://${HEX}@github.com/acme/app`, HEX],
  [`Authorization: Bearer ${LONG}`, LONG],
  [`  password: ${SHORT}`, SHORT],
  [`GET /v1?api_key=${HEX}&page=2`, HEX],
  [`deploy --token ${LONG}`, LONG],
  [`HEROKU_API_KEY=${UUID}`, UUID],
  [`{"log":"line\\nghp_${LONG}"}`, LONG],
  [`<password>${SHORT}</password>`, SHORT],
];

Deno.test("a labelled secret is masked and redacted", () => {
  const shown = (hide) => LABELLED.filter(([text, secret]) => hide(text).includes(secret)).map(([text]) => text);
  assertEquals([shown((text) => mask(text, []).text), shown(redact)], [[], []]);
});

Deno.test("a mask names what it hid, and leaves the rest", () => {
  assertEquals(mask(`GET /v1?api_key=${HEX}&page=2 ok`, []).text, "GET /v1?api_key=[tlc hid api_key]&page=2 ok");
  assertEquals(mask(`using ghp_${LONG}.`, []).hidden, [{ name: "GitHub token", isVariable: false }]);
});

Deno.test("hashes, ids, code and placeholders are not masked", () => {
  const harmless = [
    `commit ${HEX}`,
    `"integrity": "sha512-${LONG}=="`,
    `request_id=${UUID}`,
    `nextPageToken: "${LONG}"`,
    `cacheKey = "${HEX}"`,
    `password_hash = "${HEX}"`,
    `STRIPE_PUBLISHABLE_KEY=pk_live_${LONG}`,
    "const token = base64UrlEncode2(input);",
    "password = settings.db2.password",
    'password: "password123"',
    "User(password=argon2_hash, active=True)",
    "http://user:pass%20pass@acme.io/path",
    "API_KEY=your-api-key-here",
    "TOKEN=${{ secrets.NPM_TOKEN }}",
    "postgres://postgres:postgres@localhost:5432/app",
    "ssh://git@github.com/acme/app",
    '"js-tokens": "^4.0.0-beta.12"',
    `ghp_${"x".repeat(36)}`,
  ];
  assertEquals(harmless.filter((text) => mask(text, []).text !== text), []);
});

Deno.test("a variable's value is masked wherever it stands, and however it is encoded", () => {
  const value = "correct/horse battery+9";
  const known = secretsOfVariables(Object.entries({ DEPLOY_TOKEN: value, HOME: "/home/a", SESSION_ID: LONG }));
  assertEquals(known, [{ name: "DEPLOY_TOKEN", value }]);
  for (const spelled of [value, encodeURIComponent(value), btoa(value), btoa(`a${value}`), btoa(`ab${value}\n`)]) {
    assertEquals(mask(`<${spelled}>`, known).hidden, [{ name: "DEPLOY_TOKEN", isVariable: true }], spelled);
  }
});

Deno.test("a password that is an ordinary word is not masked all over the code", () => {
  assertEquals(secretsOfFile(".env", "DB_PASSWORD=postgres\nJWT_SECRET=dev-secret\nPIN_TOKEN=1234\n"), []);
});

Deno.test("each kind of credential file gives its secret, and nothing else", () => {
  const files = {
    ".env": `\uFEFFPORT=3000\r\nexport API_KEY="${LONG}" # live\r\n`,
    ".env.local": `DATABASE_URL=postgres://app:${LONG}@localhost/app\n`,
    ".npmrc": `registry=https://r.acme.io/\n//r.acme.io/:_authToken=${LONG}\n`,
    ".netrc": `machine acme.io login me password ${LONG}\n`,
    ".pgpass": `db:5432:*:app:${LONG}\n`,
    ".git-credentials": `https://me:${LONG}@acme.io\n`,
    "credentials": `[default]\nregion = eu-west-1\naws_secret_access_key = ${LONG}\n`,
    "config.json": `{"auths":{"acme.io":{"email":"a@acme.io","auth":"${LONG}"}}}`,
    "hosts.yml": `acme.io:\n  user: me\n  oauth_token: ${LONG}\n`,
    "settings.xml": `<server><id>acme</id><password>${LONG}</password></server>`,
    ".vault-token": `${LONG}\n`,
  };
  for (const [path, text] of Object.entries(files)) {
    assertEquals([...new Set(secretsOfFile(path, text).map(({ value }) => value))], [LONG], path);
  }
});

Deno.test("names say what is a secret", () => {
  const secret =
    "OPENAI_API_KEY PGPASSWORD secretAccessKey SECRET_KEY_BASE GH_PAT _auth SMTP_PASS APP_KEY NEXTAUTH_SECRET";
  const plain = "PWD PATH TOKEN_URL PASSWORD_FILE MAX_TOKENS SSH_AUTH_SOCK CACHE_KEY NEXT_PUBLIC_MAPS_KEY AUTHOR key";
  assertEquals(`${secret} ${plain}`.split(" ").filter(isSecretName), secret.split(" "));
});

Deno.test("a setting is harmless only if it plainly is", () => {
  const settings = [
    ["PORT", "3001", false],
    ["CORS_ORIGINS", "https://a.acme.io,http://localhost:3000", false],
    ["API_KEY", "", false],
    ["API_KEY", "changeme", false],
    ["API_KEY", "${OTHER}", false],
    ["CLIENT_ID", HEX, false],
    ["DATABASE_URL", "postgres://postgres:postgres@localhost/app", false],
    ["DATABASE_URL", "postgres://app:pw@db.acme.io/app", true],
    ["DB_PASSWORD", "tiger", true],
    ["STRIPE", LONG, true],
    ["ALERTS", `https://acme.io/hook/${LONG}`, true],
  ];
  assertEquals(settings.filter(([name, value, expected]) => maybeSecret(name, value) !== expected), []);
});

Deno.test("the secret lines of a file include comments and every line of a long value", () => {
  const text = `# Settings\nPORT=1\n# TOKEN=tiger\nKEY="one\ntwo"\nHOST=a # was ${LONG}\n\nDEBUG=true\nstray\n`;
  assertEquals([...secretLines(text)].sort(), [3, 4, 5, 6, 9]);
});
