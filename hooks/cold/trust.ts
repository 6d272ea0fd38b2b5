export { trustedDigests } from "../../platform/policy/trust.ts";
