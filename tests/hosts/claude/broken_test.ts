import { brokenRuntime } from "../rig/broken.ts";
import { claude } from "./host.ts";

brokenRuntime(claude, claude);
