import type { StopRail } from "../../stop-rail.ts";
import { claimProtocol, hasClaim, MAX_SEND_BACKS, workOf } from "./claim.ts";

const CLAIM = ["HARNESS_SHIP_CLAIM: the login page"];

export const emptyDiff: StopRail = {
  id: "empty-diff",
  summary: "A `HARNESS_SHIP_CLAIM:` comes from a turn that changed nothing.",
  switch: "shipGate.emptyDiffAntiShip",
  isOn: ({ config }) => config.shipGate.emptyDiffAntiShip,
  protocol: claimProtocol,
  category: "ship-evidence",
  readsChanges: true,
  leavesNoGap: true,
  check(facts) {
    if (!hasClaim(facts)) return undefined;
    return workOf(facts).length > 0 ? [] : [{
      headline: "work was claimed ready to ship, and this turn changed nothing",
      need: "Make the change, or tell the user that nothing was changed.",
      maxSendBacks: MAX_SEND_BACKS,
    }];
  },
  examples: {
    config: { shipGate: { emptyDiffAntiShip: true, evidenceDir: "evidence" } },
    catches: [{ says: CLAIM }, { says: CLAIM, changes: { "evidence/1/90-verdict.txt": "PASS" } }],
    passes: [
      { says: CLAIM, changes: { "README.md": "more" } },
      { says: ["It is ready to ship."] },
      { says: CLAIM, config: { shipGate: { claimWindowMinutes: 0 } } },
    ],
  },
};
