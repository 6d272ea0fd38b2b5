// Requests to the API of GitHub or GitLab.
import type { Call } from "../call.ts";
import { destructiveMutation } from "./graphql.ts";

const SHARED_BRANCH =
  /^(refs\/heads\/)?(main|master|trunk|develop|dev|production|prod|staging|stable|release([/-].*)?)$/;

const PROTECTION = /\/(protection|rulesets|protected_branches|vulnerability-alerts)(\/|$)/;
const WEAKENS =
  /enforcement"? ?[=:] ?"?disabled|allow_(force_push(es)?|deletions)"? ?[=:] ?true|required_pull_request_reviews"? ?[=:] ?null/;
const PUBLIC = /\b(private"? ?[=:] ?false|public"? ?[=:] ?true|visibility"? ?[=:] ?"?public)/;
/** Deleting one of these is everyday tidying. */
const SLIGHT =
  /\/(comments|notes|reactions|labels|assignees|requested_reviewers|reviews|sub_issue|lock|subscription|starred|following|notifications|caches|artifacts|git\/refs\/heads|repository\/branches)(\/|\?|$)/;

export function isSharedBranch(name: string): boolean {
  return SHARED_BRANCH.test(name);
}

/** `path` is relative to the root of GitHub's API. */
export function forgeRequest(call: Call, method: string, path: string, body: string): void {
  const branch = /\/git\/refs\/heads\/(.+)/.exec(path)?.[1];
  if (method === "DELETE" && /^\/?(repos\/[^/]+|orgs)\/[^/]+\/?$/.test(path)) {
    call.destroys("deletes a repository or an organisation");
  } else if (branch && method === "DELETE" && isSharedBranch(branch)) {
    call.hazard("rewrites-history", `deletes the shared branch ${branch}`);
  } else if (branch && method !== "GET" && /\bforce"? ?[=:] ?true/.test(body)) {
    call.hazard("rewrites-history", `overwrites the history of ${branch} on the remote`);
  } else if (PROTECTION.test(path) && (method === "DELETE" || (method !== "GET" && WEAKENS.test(body)))) {
    call.hazard("removes-protection", "removes a repository's protection");
  } else if (
    method !== "GET" &&
    /^\/?(repos\/[^/]+\/[^/]+|projects\/[^/]+|user\/repos|orgs\/[^/]+\/repos|gists)\/?$/.test(path) && PUBLIC.test(body)
  ) {
    call.hazard("publishes", "makes a repository or a gist public");
  } else if (method === "DELETE" && !SLIGHT.test(path)) call.hazard("destroys-remote", `sends a delete of ${path}`);
  else if (path.endsWith("graphql")) {
    const mutation = destructiveMutation(body);
    if (mutation) {
      call.hazard(/Protection|Ruleset/.test(mutation) ? "removes-protection" : "destroys-remote", `sends ${mutation}`);
    }
  }
}
