import { brokenRuntime } from "../rig/broken.ts";
import { dsh } from "./host.ts";

brokenRuntime(dsh);
