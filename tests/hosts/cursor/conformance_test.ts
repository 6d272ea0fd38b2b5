import { conformance } from "../rig/conformance.ts";
import { cursor } from "./host.ts";

conformance(cursor);
