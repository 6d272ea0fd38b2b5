// Whether an MCP call makes something public, or takes a protection away.
import type { EffectDetail } from "../effects.ts";
import type { Request } from "./request.ts";
import { objectOf } from "./resources.ts";
import { onlyReads } from "./verbs.ts";

/** A channel or a calendar that is public is so only inside its team. */
const COPYABLE = /^(repo|repository|project|gist|snippet|package|bucket|object|dataset|snapshot)$/;
const SETTING = /^(visibility|acl|access|setting|config|policy|public|private|make|change|and|push)$/;
const OFF = /^(false|disabled?|off)$/i;

/** Whether one of its own arguments with such a name has such a value. */
function sets(request: Request, key: RegExp, value: RegExp): boolean {
  return [...request.own].some(([name, given]) =>
    key.test(name) && typeof given !== "object" && value.test(`${given}`)
  );
}

function madePublic(request: Request): string | undefined {
  const isPublic = sets(request, /^(is_|make_)?public$/, /^true$/) || sets(request, /^(is_)?private$/, /^false$/) ||
    sets(request, /^(visibility(_level)?|acl|access)$/, /^public/i) ||
    (request.says("make set") && request.says("public"));
  if (!isPublic || request.says("block")) return;
  const { words, at } = request.name;
  // The setting may follow the resource, the verb or both: `repo_set_visibility`, `put_bucket_acl`.
  const rest = words.filter((word, index) => index === at || !SETTING.test(word.replace(/(?<!s)s$/, "")));
  const named = objectOf({ words: rest, at: at < 0 ? -1 : rest.indexOf(words[at]!) }).at(-1) ?? "";
  if (named === "" && request.value(/^(repo|repository)$/) !== undefined) return "repository";
  return COPYABLE.test(named) ? named.replace(/^repo$/, "repository") : undefined;
}

function removesProtection(request: Request): boolean {
  if (request.says("unprotect")) return request.says("branch branches tag tags environment");
  const { verb } = request.name;
  const creates = request.says("create add");
  if (!creates && sets(request, /^(deletion|termination)_protection(_enabled)?$/, OFF)) return true;
  if (!request.says("protection protections protected ruleset rulesets firewall")) return false;
  // A spreadsheet's protection only guards against a slip of the hand.
  if (request.says("sheet worksheet range cell document")) return false;
  if (request.says("firewall") && request.says("rule rules tag tags droplet droplets")) return false;
  return verb === "delete" || request.says("disable deactivate stop") || (!creates && (
    sets(request, /^(enforcement|enabled?)$/, OFF) || sets(request, /^allow_(force_push(es)?|deletions)$/, /^true$/) ||
    request.own.get("required_pull_request_reviews") === null
  ));
}

export function exposureOf(request: Request): EffectDetail | undefined {
  if (onlyReads(request.name)) return;
  if (removesProtection(request)) return { kind: "hazard", hazard: "removes-protection", what: "removes a protection" };
  const opened = request.name.verb === "delete" ? undefined : madePublic(request);
  return opened ? { kind: "hazard", hazard: "publishes", what: `makes the ${opened} public` } : undefined;
}
