import { brokenRuntime } from "../rig/broken.ts";
import { gemini } from "./host.ts";

brokenRuntime(gemini, gemini);
