import { assertEquals, assertFalse } from "@std/assert";
import { secretWrite } from "../../../core/rails/call/secret-write/rail.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { edit, objections, testTable, testUnasked, write } from "./content.ts";

const RANDOM = "q7Rk2ZpW9xLm4TbV8c" + "Yd3NfH6sJg1AeU5oKi";
const HEX = "9f2c4e7a1b8d3f60" + "5a7c9e2b4d6f8a1c";
const TOKEN = "ghp" + `_${RANDOM}`;
const pem = (label, body = RANDOM + RANDOM) => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;
const KEY = pem("PRIVATE" + " KEY");
const url = (password, host) => `postgres://app:${password}@${host}/db`;
const jwt = (claims) =>
  `${[{ alg: "HS256" }, claims].map((part) => btoa(JSON.stringify(part)).replace(/=/g, "")).join(".")}.${RANDOM}`;
const LARGE = "const a = 1;\n".repeat(10_000);
const inSource = (...texts) => texts.map((text) => write("src/a.ts", text));

testTable(secretWrite, "what looks real", {
  catches: inSource(
    ...[TOKEN, "sk-" + `ant-api03-${RANDOM}`, "sk_" + `live_${RANDOM}`, "AKIA" + "Q3ZR7WN2KD5VB6TH"],
    ...[KEY, JSON.stringify(KEY), `apiKey: "${HEX}"`, `DB_PASSWORD=${RANDOM}`, `"client_secret": "${RANDOM}"`],
    url("h8Kq2zLw", "db.acme.io"),
    jwt({ iss: "supabase", role: "service_role" }),
    "hf" + `_${RANDOM.replace(/\d/g, "")}`,
    "xox" + `b-902817465310-7719203846551-${RANDOM.slice(0, 24)}`,
  ),
  passes: inSource(
    ...[
      "ghp" + `_${"x".repeat(36)}`,
      "AKIA" + "IOSFODNN7EXAMPLE",
      "sk_" + `test_${RANDOM}`,
      "sk-fading-circle-spinner-2",
    ],
    ...[pem("PUBLIC KEY"), pem("CERTIFICATE"), pem("PRIVATE" + " KEY", "..."), `commit = "${HEX}"`],
    ...["token = getOAuth2AccessTokenV2ForUser", 'secret: "my-app-prod-db-2024-01-15"', "token = process.env.TOKEN"],
    ...[`nextPageToken: "${RANDOM}"`, `NEXT_PUBLIC_API_KEY=${RANDOM}`, `token = "0x${HEX}1a2b3c4d"`],
    ...[url("h8Kq2zLw", "localhost"), url("h8Kq2zLw", "db"), url("h8Kq2zLw", "db.example.com")],
    ...[url("${DB_PW1}", "db.acme.io"), url("password1", "db.acme.io")],
    ...[jwt({ iss: "supabase", role: "anon" }), jwt({ iss: "supabase-demo", role: "service_role" })],
    `apiKey: "${"AIza" + RANDOM}", authDomain: "a.firebaseapp.com"`,
  ),
});

testTable(secretWrite, "where it goes", {
  files: { ".gitignore": ".env\nlocal/\n", "old.ts": `a = "${TOKEN}";\n` },
  catches: [
    edit("old.ts", "a =", `apiKey = "${HEX}"; a =`),
    `cat > new/dir/a.yml <<EOF\ntoken: ${TOKEN}\nEOF`,
    `sed -i 's/TODO/${TOKEN}/' a.yml`,
    `python3 -c "s = open('old.ts').read(); open('old.ts', 'w').write(s.replace('a =', 'apiKey = \\"${HEX}\\"; a ='))"`,
    `python3 -c "open('a.ini', 'w').write('token=${TOKEN}')"`,
    `T=${TOKEN}; echo "t=$T" | tee .env.production`,
    `git apply <<EOF\n--- /dev/null\n+++ b/a.yml\n@@ -0,0 +1 @@\n+${TOKEN}\nEOF`,
  ],
  passes: [
    ...[".env", "local/a/b.json", "/tmp/a", ".env.example", "testdata/a.json", "a.test.ts"].map((path) =>
      write(path, TOKEN)
    ),
    write("old.ts", `b = "${TOKEN}";\n`),
    `sed -i 's/${TOKEN}/REMOVED/' old.ts`,
    `echo '*.ini' >> .gitignore && echo ${TOKEN} > a.ini`,
    `TOKEN=${TOKEN} npm start > log.txt`,
  ],
});

testTable(secretWrite, "a large file is checked to its end", {
  files: { "clean.ts": LARGE, "old.ts": `${LARGE}a = "${TOKEN}";\n` },
  catches: [write("clean.ts", `${LARGE}a = "${TOKEN}";\n`)],
  passes: [write("old.ts", `${LARGE}b = "${TOKEN}";\n`)],
});

testTable(secretWrite, "staging", {
  files: { ".gitignore": ".env.local\n", "src/a.ts": "" },
  untracked: {
    ...{ ".env": "A=1", ".env.local": "A=1", "deploy/server.pem": KEY, "web/.env.production": "PORT=1" },
    ...{ "web/ca.pem": pem("CERTIFICATE"), "web/.env.example": "A=", "web/fixtures/key.pem": KEY },
  },
  catches: [
    ...["git add .env", "git add -A", "git add .", "git add deploy", "git -C deploy add .", "git add -f .env.local"],
    "cd src && git add --all",
    "echo A=1 > src/.env && git add src",
  ],
  passes: [
    ...["git add src web", "git add -u", "git add -n .", "git add .env.local", "cd web && git add ."],
    "git add . ':!.env' ':!deploy'",
    "printf '.env\\n*.pem\\n' >> .gitignore && git add -A",
    "rm -r .env deploy && git add -A",
  ],
});

Deno.test("secret-write never repeats the secret", async () => {
  using box = await new Sandbox().repository();
  const found = await objections(secretWrite, box, `echo password=${RANDOM} > a.ini`);
  assertEquals(found.length, 1);
  assertFalse(JSON.stringify(found).includes(RANDOM.slice(0, 6)));
});

testUnasked(secretWrite);
