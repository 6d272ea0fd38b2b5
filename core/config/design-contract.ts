// The config section of the design-contract rail.
import { whenAdded, whenOff } from "./directions.ts";
import { capability, section, setting, texts } from "./fields.ts";

export const DESIGN_CONTRACT = section({
  enabled: capability(
    false,
    "Hold added colours, font sizes and spacing to the project's design tokens.",
    "A send-back for a value that no token has.",
    whenOff("the design-contract rail"),
  ),
  ignore: setting(
    texts,
    [],
    "Path patterns that are neither checked nor read for tokens.",
    whenAdded("leaves out of the design contract"),
  ),
});
