// secretlint's recommended rules say what each vendor's secrets look like.
import { lintSource } from "@secretlint/core";
import { creator, rules as RULES } from "@secretlint/secretlint-rule-preset-recommend";
import { assertEquals } from "@std/assert";
import { mask } from "../../../core/secrets/mask.ts";
import { redact } from "../../../core/secrets/redact.ts";
import { randomText } from "./support.ts";

async function rulesFiredBy(content) {
  const config = { rules: [{ id: creator.meta.id, rule: creator }] };
  const source = { content, filePath: "output.txt", ext: ".txt", contentType: "text" };
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  return messages.map(({ ruleId }) => ruleId.replace(/.*rule-/, ""));
}

function samples(random) {
  const pem = ["MIIE" + random(60), ...Array.from({ length: 8 }, () => random(64))].join("\n");
  return [
    `AWS_SECRET_ACCESS_KEY=${random(40)}`,
    `-----BEGIN RSA PRIVATE` + ` KEY-----\n${pem}\n-----END RSA PRIVATE` + " KEY-----",
    `npm_${random(36)}`,
    `https://deploy:${random(16)}@git.acme.io/app`,
    `postgres://app:${random(16)}@db.acme.io:5432/app`,
    `mongodb+srv://app:${random(16)}@db.acme.io/app`,
    `xoxb-${random(12, "digits")}-${random(12, "digits")}-${random(24)}`,
    `https://hooks.slack.com/services/T${random(8, "upper")}/B${random(8, "upper")}/${random(24)}`,
    `SG.${random(22)}.${random(43)}`,
    ...["at", "pa", "ss", "ca"].map((kind) => `shp${kind}_${random(32, "hex")}`),
    ...["ghp", "gho", "ghu", "ghs", "ghr"].map((kind) => `${kind}_${random(36)}`),
    `github_pat_${random(22)}_${random(59)}`,
    `sk-${random(20)}T3BlbkFJ${random(20)}`,
    `sk-proj-${random(74)}T3BlbkFJ${random(74)}`,
    `sk-ant-api03-${random(93)}AA`,
    `dapi${random(32, "hex")}`,
    `dckr_pat_${random(27)}`,
    `figd_${random(40)}`,
    `glpat-${random(20)}`,
    `glsa_${random(32)}_${random(8, "hex")}`,
    `gsk_${random(52)}`,
    `hvs.${random(96)}`,
    `hf_${random(34, "letters")}`,
    `ntn_${random(11, "digits")}${random(35)}`,
    `vcp_${random(56)}`,
    `lin_api_${random(40)}`,
    `ops_${
      btoa(
        JSON.stringify({
          email: "a@acme.io",
          secretKey: random(40),
          srpX: random(64),
          signInAddress: "acme.1password.com",
          deviceUuid: random(26),
        }),
      )
    }`,
  ];
}

Deno.test("what secretlint finds is gone after masking, and after redaction", async () => {
  const fired = new Set();
  for (let seed = 1; seed <= 10; seed++) {
    for (const sample of samples(randomText(seed))) {
      const text = `got ${sample}\n`;
      const rules = await rulesFiredBy(text);
      assertEquals(rules.length > 0, true, `secretlint does not know ${sample}`);
      rules.forEach((rule) => fired.add(rule));
      const secret = sample.match(/[A-Za-z\d]{16,}/g).at(-1);
      assertEquals([mask(text, []).text, redact(text)].filter((hidden) => hidden.includes(secret)), [], sample);
    }
  }
  // The GCP rule reads whole key files, whose secret is a private key.
  const all = RULES.map(({ meta }) => meta.id.replace(/.*rule-/, ""));
  assertEquals(all.filter((rule) => !fired.has(rule)).sort(), ["filter-comments", "gcp"]);
});
