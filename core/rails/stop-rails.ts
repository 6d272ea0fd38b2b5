// The rails that check a turn. Adding one is one new folder and one entry here.
import { operatorRulesAtStop } from "./operator/stop-rail.ts";
import type { StopRail } from "./stop-rail.ts";
import { comments } from "./turn/comments/rail.ts";
import { designContract } from "./turn/design/rail.ts";
import { duplication } from "./turn/duplication/rail.ts";
import { budgetContinue } from "./turn/pace/budget-continue.ts";
import { idleTurn } from "./turn/pace/idle-turn.ts";
import { planGate } from "./turn/plan-gate.ts";
import { researchClaims } from "./turn/research/rail.ts";
import { emptyDiff } from "./turn/ship/empty-diff.ts";
import { shipGate } from "./turn/ship/rail.ts";
import { supplyChain } from "./turn/supply-chain/rail.ts";
import { uiProof } from "./turn/ui-proof/rail.ts";

/** The last two react to what the others leave open. */
export const STOP_RAILS: readonly StopRail[] = [
  comments,
  supplyChain,
  designContract,
  duplication,
  planGate,
  researchClaims,
  uiProof,
  emptyDiff,
  shipGate,
  operatorRulesAtStop,
  idleTurn,
  budgetContinue,
];
