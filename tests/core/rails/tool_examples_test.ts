import { TOOL_RAILS } from "../../../core/rails/tool-rails.ts";
import { testExamples } from "./examples.ts";

TOOL_RAILS.forEach(testExamples);
