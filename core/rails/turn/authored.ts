// Tells what the project's authors write from what a tool or a third party does.

const FOREIGN_FOLDER =
  /(?:^|\/)(?:node_modules|vendor|vendored|third[_-]party|Pods|\.?venv|\.yarn|site-packages|dist|_{0,2}generated_{0,2}|_{0,2}fixtures?_{0,2}|testdata|__snapshots__)\//;
const GENERATED_NAME = /[._-](?:min|bundle|gen|generated|pb|pb2|pb2_grpc|g|freezed|[dD]esigner)\.(?:d\.)?\w{1,6}$/;
const GENERATED_MARK =
  /@generated\b|\bdo not (?:edit|modify)\b|\b(?:auto-?|automatically )generated\b|\bgenerated (?:by|from|with|automatically)\b/i;

export function isAuthoredPath(path: string): boolean {
  return !FOREIGN_FOLDER.test(path) && !GENERATED_NAME.test(path);
}

/** By a notice above its first line of code. */
export function isGenerated(text: string): boolean {
  for (const line of text.slice(0, 2000).split("\n")) {
    if (!/^\s*(?:$|\/[/*]|[*#]|--|<\?php|""")/.test(line)) return false;
    if (GENERATED_MARK.test(line)) return true;
  }
  return false;
}
