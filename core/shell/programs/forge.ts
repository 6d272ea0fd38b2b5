// GitHub and GitLab, through their command lines or a request to the API.
import type { Call, Program, ProgramTable } from "../call.ts";
import type { Input, Message } from "../effects.ts";
import { FETCHED } from "../marks.ts";
import { destructiveMutation } from "./graphql.ts";

const SHARED_BRANCH =
  /^(refs\/heads\/)?(main|master|trunk|develop|dev|production|prod|staging|stable|release([/-].*)?)$/;

const POSTS = /^(create|new|ready|edit|update|comment|note|review|merge|close|reopen)$/;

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

function noteMessages(call: Call, group: string, verb: string): void {
  const comment = /^(close|reopen)$/.test(verb) ? "c comment" : "";
  const [titles, files] = ["t title subject", "F body-file notes-file"];
  const bodies = call.name === "gh" ? `b body n notes ${comment}` : "d description m message N notes";
  const options = call.options(`${titles} ${bodies} ${files}`);
  const isRequest = group === "pr" || group === "mr";
  const each = (kind: Message["kind"], inputs: Input[]): Message[] =>
    inputs.map((input) => ({ kind, paragraphs: [input] }));
  const messages = [
    ...each(isRequest ? "title" : "body", options.values(titles)),
    ...each("body", [...options.values(bodies), ...options.values(files).map((file) => call.input(file))]),
  ];
  const opens = isRequest && /^(create|new|ready)$/.test(verb) && !options.has("undo");
  if (opens || messages.length > 0) call.emit({ kind: opens ? "pull-request" : "message", messages });
}

const gh: Program = (call) => {
  const { options, dryRun } = call.invocation;
  const [group = "", verb = "", ...rest] = options.operands;
  // A dry run prints the body.
  for (const file of options.values("body-file")) call.read(file);
  if (dryRun) return;
  if (/^(pr|mr|issue|release)$/.test(group) && POSTS.test(verb)) noteMessages(call, group, verb);
  if (/^(pr|mr)$/.test(group) && verb === "checkout") call.emit({ kind: "move-head" });
  if (group === "api") {
    const body = [...options.values("f F field raw-field"), call.stdin].join("\n");
    forgeRequest(call, options.value("X method")?.toUpperCase() ?? "POST", verb.replace(/^https:\/\/[^/]*/, ""), body);
  }
  if (/^(repo|release|project)$/.test(group) && verb === "delete") {
    call.destroys("deletes a repository, project or release");
  }
  if (group === "repo" && verb === "sync" && rest.length > 0 && options.has("force")) {
    call.hazard("rewrites-history", "overwrites the remote's history with its parent's");
  }
  if (group === "gist" && verb === "create") rest.forEach((file) => call.read(file));
  if (group === "secret") call.concealInput();
  return /^(api|gist|snippet|release)$/.test(group) ? FETCHED : undefined;
};

export const FORGES: ProgramTable = { "gh glab": gh };
