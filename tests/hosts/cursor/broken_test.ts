import { brokenRuntime } from "../rig/broken.ts";
import { cursor } from "./host.ts";

brokenRuntime(cursor);
