import { brokenRuntime } from "../rig/broken.ts";
import { copilot } from "./host.ts";

brokenRuntime(copilot);
