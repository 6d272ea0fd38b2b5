import { assert, assertEquals } from "@std/assert";
import { credentialsIn } from "../../../core/secrets/credentials.ts";
import { TOKEN_FORMATS } from "../../../core/secrets/formats.ts";
import { redact } from "../../../core/secrets/redact.ts";

const BODY = "q7Rk2ZpW9xLm4TbV8cYd3NfH6sJg1AeU5oKi";
const PREFIXES = ("ghp_ ghs_ github_pat_ glpat- xoxb-12-34- npm_ hf_ pypi-AgE dop_v1_ shpat_ AIza sk_live_ rk_live_ " +
  "sk- sk-ant- sk-proj- gsk_ glc_ SG.q7Rk2ZpW9xLm4TbV8cYd3N. ops_ey9xLm AGE-SECRET-KEY-1Q7RK2ZPW4XLM5TBV " +
  "hooks.slack.com/services/T0A1/B0A1/ discord.com/api/webhooks/81/").split(" ");
const ASSIGNMENTS = [
  "token = ",
  "token := ",
  "'secret' => '",
  "apiKey: string = `",
  'c["password"]    = "',
  "accessKey:",
];

const SAMPLES = [
  ...[...PREFIXES, ...ASSIGNMENTS].map((before) => [before + BODY, BODY]),
  ["AKIA" + "Q7RK2ZPW4XLM5TBV", "Q7RK2ZPW4XLM5TBV"],
  [`postgres://app:${BODY}@db.acme.io/app`, BODY],
  [`-----BEGIN RSA PRIVATE` + ` KEY-----\n${BODY}${BODY}\n`, BODY],
];

Deno.test("every sample is refused", () => {
  assertEquals(SAMPLES.filter(([text]) => credentialsIn(text).length === 0), []);
});

Deno.test("every format that is refused is also redacted", () => {
  assertEquals(SAMPLES.filter(([text, secret]) => redact(`echo ${text} > a`).includes(secret)), []);
});

Deno.test("every token format that is refused has a sample", () => {
  for (const { prefix } of TOKEN_FORMATS.filter(({ onlyHidden }) => !onlyHidden)) {
    assert(PREFIXES.some((sample) => new RegExp(`^(?:${prefix})`).test(sample)), prefix);
  }
});
