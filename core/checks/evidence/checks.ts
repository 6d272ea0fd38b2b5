export { kindOfCheck } from "../../shell/checks.ts";
