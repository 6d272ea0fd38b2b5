// The config of what is recorded, and where it is sent.
import * as z from "zod/mini";
import { whenChanged, whenHigher, whenOn } from "./directions.ts";
import { atLeast, section, setting, text, toggle } from "./fields.ts";

export const OBS_SECTIONS = {
  obs: section({
    globalSpool: toggle(
      false,
      "Mirror records to one file in the machine home.",
      whenOn("copies this project's records into the machine-wide spool"),
    ),
    includePayloads: toggle(
      false,
      "Keep prompts and tool text in the records, redacted.",
      whenOn("keeps your prompts and tool output in the records"),
    ),
    maxAttrChars: setting(
      atLeast(16),
      500,
      "The most that one value in a record may hold.",
      whenHigher("the characters that a record keeps of a command"),
    ),
    sessionCostAlertUsd: setting(
      z.nullable(atLeast(0)),
      5,
      "Tell you once when a session has cost this much.",
      whenHigher("the cost alert, in dollars,"),
    ),
    retentionDays: setting(atLeast(1), 14, "How long records are kept.", whenChanged("the days that records are kept")),
  }),
  export: section({
    endpoint: setting(z.nullable(text), null, "Machine config only. The OTLP collector, if no variable names one."),
    atSessionEnd: toggle(false, "Machine config only. Export in the background when a session ends."),
  }),
};
