export { trustedDigests } from "../../platform/trust.ts";
