import { counted, listed } from "../../../lib/text.ts";
import type { StopRail } from "../../stop-rail.ts";
import { FAILING_GATE, openWork } from "./open-work.ts";

const CROWDED_CONTEXT = 0.85;

export const budgetContinue: StopRail = {
  id: "budget-continue",
  summary: "Work is open, and the agent stops after many send-backs or with its context 85% full.",
  switch: "intelligence.budgetContinue",
  isOn: ({ config }) => config.intelligence.budgetContinue,
  category: "budget",
  readsChanges: false,
  leavesNoGap: true,
  check(facts) {
    const { sendBacks, contextUsed = 0, config } = facts;
    const pressure = contextUsed >= CROWDED_CONTEXT
      ? `with ${Math.round(contextUsed * 100)}% of the context in use`
      : sendBacks >= config.intelligence.budgetContinueAfterLoops && `after ${counted(sendBacks, "send-back")}`;
    const open = pressure ? openWork(facts) : [];
    return open.length === 0 ? undefined : [{
      headline: `the turn is ending ${pressure}, and work is open: ${listed(open, 3)}`,
      need: "Do not wrap up to save effort or room. Finish it, or tell the user exactly what is left.",
      maxSendBacks: 1,
    }];
  },
  examples: {
    config: { grind: FAILING_GATE, intelligence: { budgetContinue: true, budgetContinueAfterLoops: 0 } },
    catches: [{ earlier: { broken: "" }, says: ["To sum up: most of it is done."] }],
    passes: [{ earlier: { fine: "" } }, {
      earlier: { broken: "" },
      config: { intelligence: { budgetContinueAfterLoops: 3 } },
    }],
  },
};
