import { listed } from "../../../lib/text.ts";
import type { StopRail } from "../../stop-rail.ts";
import { FAILING_GATE, openWork } from "./open-work.ts";

export const idleTurn: StopRail = {
  id: "idle-turn",
  summary: "Work is open, and the turn made no call and changed nothing.",
  switch: "intelligence.idleTurnGate",
  isOn: ({ config }) => config.intelligence.idleTurnGate,
  category: "agent-quality",
  readsChanges: false,
  leavesNoGap: true,
  check(facts) {
    const open = facts.acted || facts.changes.length > 0 ? [] : openWork(facts);
    return open.length === 0 ? undefined : [{
      headline: `this turn did nothing, and work is open: ${listed(open, 3)}`,
      need: "Go on with it, or tell the user what stops you.",
      maxSendBacks: 1,
    }];
  },
  examples: {
    config: { grind: FAILING_GATE, intelligence: { idleTurnGate: true } },
    catches: [{ earlier: { broken: "" }, says: ["I will look at that next."] }],
    passes: [{ earlier: { broken: "" }, ran: ["cat broken"] }, { earlier: { fine: "" } }],
  },
};
