// What a secret looks like. Refusing, masking and redacting all start here, so whatever is refused is also hidden.

/** `prefix` and `body` are regular expressions. */
export interface TokenFormat {
  name: string;
  prefix: string;
  body: string;
  /** Often harmless in a file, so it is hidden but never refused. */
  onlyHidden?: true;
}

const LONG = "[\\w-]{20,}";

export const TOKEN_FORMATS: readonly TokenFormat[] = [
  { name: "GitHub token", prefix: "gh[pousr]_|github_pat_", body: "[\\w-]{16,}" },
  { name: "GitLab token", prefix: "gl(?:pat|rt|dt|ptt)-", body: "[\\w-]{16,}(?:\\.\\w{2}\\.\\w{9})?" },
  { name: "Slack token", prefix: "(?:xox[abeoprs]|xapp)-(?:\\d{1,16}-){0,3}", body: "[\\w-]{10,}" },
  { name: "Slack webhook", prefix: "hooks\\.slack\\.com/\\w{8,9}/(?:\\w{1,24}/){2,3}", body: "\\w{20,}" },
  { name: "Discord webhook", prefix: "discord(?:app)?\\.com/api/webhooks/\\d{1,24}/", body: LONG },
  // Shorter words with underscores are variables, such as `npm_config_user_agent`.
  { name: "registry token", prefix: "npm_|hf_", body: "(?:\\w{30}|[A-Za-z\\d]{20})[\\w-]*" },
  { name: "registry token", prefix: "pypi-(?=AgE)|dckr_pat_|rubygems_", body: LONG },
  { name: "Google credential", prefix: "AIza|GOCSPX-|ya29\\.(?:c\\.)?", body: LONG },
  { name: "Stripe key", prefix: "[sr]k_live_|whsec_", body: "[\\w-]{16,}" },
  { name: "API key", prefix: "sk-(?:ant-|proj-)?", body: "[\\w-]{16,}" },
  { name: "API key", prefix: "gsk_|xai-|pplx-|lin_api_|ntn_|figd_|sbp_|sb_secret_|sntry[su]_", body: LONG },
  {
    name: "access token",
    prefix: "do[por]_v1_|shp(?:at|pa|ss|ca)_|vc[pikar]_|glsa_|hv[sbr]\\.|dapi(?=[\\da-f]{32})|ATATT",
    body: LONG,
  },
  { name: "SendGrid key", prefix: "SG\\.", body: "[\\w-]{16,32}\\.[\\w-]{20,}" },
  { name: "1Password token", prefix: "ops_(?=ey)", body: "[\\w+/=-]{40,}" },
  { name: "Grafana token", prefix: "glc_", body: "[\\w+/=-]{32,}" },
  { name: "age key", prefix: "AGE-SECRET-KEY-1", body: "\\w{50,}" },
  { name: "API key", prefix: "[sr]k[-_](?:test_)?(?=[\\w-]{0,60}\\d)", body: "[\\w-]{16,}", onlyHidden: true },
  { name: "JWT", prefix: "eyJ[\\w-]{8,512}\\.[\\w-]{8,4096}\\.", body: "[\\w-]{8,}", onlyHidden: true },
];

/** Group `n + 1` is the body of format `n`. After an escape such as `\n`, a token still stands alone. */
export const TOKEN = new RegExp(
  `(?:\\b|(?<=\\\\[nrt]))(?:${TOKEN_FORMATS.map(({ prefix, body }) => `(?:${prefix})(${body})`).join("|")})`,
  "g",
);

export const AWS_KEY_ID = /\b(?:AKIA|ASIA)([A-Z0-9]{16})/g;
export const PRIVATE_KEY_HEADER = "-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,8}-----";

/** The user, any password, and the host. */
export const URL_CREDENTIALS = /:\/\/([^\s/:@"'<>]{0,256})(?::([^\s/"'`]{1,256}))?@([\w.-]{1,253})/g;

/** Programs that take a password as an option, up to that password. */
export const PASSWORD_OPTION = String.raw`\b(?:mysql\w{0,8}|mariadb)\b[^\n|;&]{0,200}? -p|\bsshpass -p ?|` +
  String.raw`\bredis-cli\b[^\n|;&]{0,200}? -a |\b(?:mongo\w{0,8}|login)\b[^\n|;&]{0,200}? -p ?|` +
  String.raw`\b(?:sqlcmd|bcp)\b[^\n|;&]{0,200}? -P ?|\bldap\w{0,8}\b[^\n|;&]{0,200}? -w |` +
  String.raw`\s(?:-u|--user)[ =]?["']?[^\s:"']{1,128}:`;
