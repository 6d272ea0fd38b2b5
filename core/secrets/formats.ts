// What a secret looks like. Refusing one and redacting one both start here, so whatever is refused is also redacted.

/** Both parts are regular expressions. */
export interface TokenFormat {
  prefix: string;
  body: string;
  /** Often harmless, so it is redacted but never refused. */
  onlyRedacted?: true;
}

export const TOKEN_FORMATS: readonly TokenFormat[] = [
  { prefix: "gh[pousr]_|github_pat_|glpat-", body: "[\\w-]{16,}" },
  { prefix: "xox[abeprs]-(?:\\d{1,16}-){0,3}", body: "[\\w-]{10,}" },
  // Shorter words with underscores are variables, such as `npm_config_user_agent`.
  { prefix: "npm_|hf_", body: "(?:\\w{30}|[A-Za-z\\d]{20})[\\w-]*" },
  { prefix: "pypi-(?=AgE)|dop_v1_|shpat_|AIza", body: "[\\w-]{20,}" },
  { prefix: "[sr]k_live_|sk-(?:ant-|proj-)?", body: "[\\w-]{16,}" },
  { prefix: "[sr]k[-_]", body: "[\\w-]{16,}", onlyRedacted: true },
  { prefix: "eyJ", body: "[\\w-]{8,512}\\.[\\w-]{8,4096}\\.[\\w-]{8,}", onlyRedacted: true },
];

export const AWS_KEY_ID = /\b(?:AKIA|ASIA)([A-Z0-9]{16})/g;
export const PRIVATE_KEY_HEADER = "-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,8}-----";

/** The name and the operator, then the value. */
export const ASSIGNED_SECRET =
  /((?:secret|token|passw(?:or)?d|passphrase|(?:api|access|secret|private|signing|encryption)[_-]?key)["']?\]?(?:: ?(?:string|str))? {0,20}(?::=|=>|[:=]) {0,4}["'`]?)((?=[\w+/-]{0,399}\d)[\w+/-]{20,400}={0,2})(?![\w+/.(-])/gi;
