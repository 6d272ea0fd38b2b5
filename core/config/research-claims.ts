import * as z from "zod/mini";
import { whenChanged, whenOff } from "./directions.ts";
import { capability, section, setting, text } from "./fields.ts";

const inProject = text.check(
  z.refine((path) => !/^([\\/~]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(path), "a path from the project's root"),
);

export const RESEARCH_CLAIMS = section({
  enabled: capability(
    false,
    "A protocol is committed before its results, and a claim's numbers are in the file that it cites.",
    "A commit before each experiment, and a file for each figure that you work out.",
    whenOff("the research-claims rail"),
  ),
  folder: setting(
    inProject,
    "experiments",
    "Holds the experiments and their write-ups.",
    whenChanged("the folder of experiments"),
  ),
});
