// The config of what reaches outside tlc. Both sections are the machine's alone.
import * as z from "zod/mini";
import { atLeast, described, section, setting, text, texts, toggle } from "./fields.ts";

const endpoint = z.object({
  url: described(text.clone(), "Its chat-completions URL."),
  model: described(text.clone(), "The model that is asked unless another is named."),
  keyVariable: setting(z.nullable(text), null, "The variable that holds its key, if it needs one."),
});

const member = z.nullable(text);

export const OUTSIDE_SECTIONS = {
  models: section({
    enabled: toggle(true, "Machine config only, like all of `models`. `false` stops every model call."),
    endpoints: setting(z.record(text, endpoint), {}, "Your own OpenAI-compatible servers, by name."),
    consult: section({
      enabled: toggle(true, "Whether `tlc consult` runs."),
      members: setting(texts, [], "The panel. With none: each service that has a key, or else each agent CLI."),
      referee: setting(member, null, "Who weighs the answers."),
    }),
    codegen: section({
      enabled: toggle(true, "Whether `tlc codegen` runs."),
      member: setting(member, null, "Who drafts. The first service that has a key if unset."),
    }),
    judge: section({
      member: setting(member, null, "The chat model that judges when there is no TypeSafe key."),
      skillHint: toggle(false, "Send each prompt to the judge, which may name one installed skill to the agent."),
      triage: toggle(true, "Whether `tlc triage` runs."),
      help: toggle(true, "Whether `tlc help` asks the judge which page answers a question."),
    }),
  }),
  codeGraph: section({
    enabled: toggle(false, "Machine config only, like all of `codeGraph`. Index the repository at each session start."),
    program: setting(text, "codegraph", "The codegraph command, or its path."),
    timeoutSeconds: setting(atLeast(0.1), 600, "How long one attempt may run."),
    attempts: setting(atLeast(1), 5, "How many attempts are made."),
    retryDelaySeconds: setting(atLeast(0), 3, "The pause between them."),
  }),
};
