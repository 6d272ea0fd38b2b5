import { brokenRuntime } from "../rig/broken.ts";
import { omp } from "./host.ts";

brokenRuntime(omp, omp);
