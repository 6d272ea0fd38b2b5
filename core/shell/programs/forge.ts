// GitHub and GitLab, through their command lines.
import type { Call, Program, ProgramTable } from "../call.ts";
import { forgeRequest } from "../code/forge-api.ts";
import type { Input, Message } from "../effects.ts";
import { FETCHED } from "../marks.ts";

const POSTS = /^(create|new|ready|edit|update|comment|note|review|merge|close|reopen)$/;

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
