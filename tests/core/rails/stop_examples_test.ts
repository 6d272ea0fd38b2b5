import { STOP_RAILS } from "../../../core/rails/stop-rails.ts";
import { testExamples } from "./examples.ts";

STOP_RAILS.forEach(testExamples);
