import { brokenRuntime } from "../rig/broken.ts";
import { opencode } from "./host.ts";

brokenRuntime(opencode, opencode);
