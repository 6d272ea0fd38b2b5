import { indentOf } from "../../../lib/text.ts";
import { jsError, nodeCrash } from "../js-error.ts";
import { matches, outdents, sections } from "../sections.ts";
import { siteOf } from "../sites.ts";
import type { Failure, Format } from "../types.ts";

const HEAD = /^( *)(?:(not ok|ok) \d+(?: -)?|# Subtest:) (.*)$/;
const FIELD = /^ *(\w+):(?: (.*))?$/;
const ECHOES = new Set(["subtestsFailed", "cancelledByParent"]);

/** The top-level fields of a test's YAML block, each as its lines. */
function fieldsOf(body: readonly string[], indent: number): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  let value: string[] = [];
  for (const line of body) {
    const field = indentOf(line) === indent && FIELD.exec(line);
    if (field) {
      const inline = (field[2] ?? "").replace(/^(['"`])(.*)\1$/, "$2");
      fields.set(field[1]!, value = /^(?:[|>]-?)?$/.test(inline) ? [] : [inline]);
    } else if (line === "" || indentOf(line) > indent) value.push(line.slice(indent + 2));
  }
  return fields;
}

export const nodeTap: Format = {
  read(lines, place) {
    const failures: Failure[] = [];
    const path: string[] = [];
    let since = 0;
    let cancelled: Failure | undefined;
    for (const { head: [, indent, verdict, escaped], at, body } of sections(lines, HEAD, outdents)) {
      const title = escaped!.replace(/\\([#\\])/g, "$1");
      path.length = Math.min(indent!.length >> 2, 20);
      path.push(title);
      if (!verdict) continue;
      const printed = lines.slice(since, at);
      since = at;
      if (verdict === "ok" || / # (?:TODO|SKIP)\b/i.test(escaped!)) continue;
      const fields = fieldsOf(body, indent!.length + 2);
      const field = (key: string) => fields.get(key) ?? [];
      const origin = siteOf(field("location")[0] ?? "");
      const [message = "failed", ...more] = field("error");
      const kind = field("name").filter((name) => name !== "Error").map((name) => `${name}: `).join("");
      const stack = field("stack").map((frame) => `at ${frame}`);
      const error = jsError([kind + message, ...more, ...stack], place, origin);
      const failure = { ...error, name: path.filter(Boolean).join(" > ") };
      const type = field("failureType")[0] ?? "";
      if (type === "cancelledByParent") cancelled ??= failure;
      if (ECHOES.has(type)) continue;
      if (!fields.has("exitCode")) failures.push(failure);
      else {
        // The whole file failed, and its own output came ahead as comments.
        const file = { file: origin?.file ?? title };
        const output = matches(printed, /^# (?!Subtest: )(.*)$/).map((comment) => comment[1]!);
        failures.push(nodeCrash(output, place, file) ?? jsError([message, ...output.slice(-2)], place, file));
      }
    }
    return failures.length || !cancelled ? failures : [cancelled];
  },
};
