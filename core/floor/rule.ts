import { clip } from "../lib/text.ts";
import type { Objection, Verdict } from "../session/verdict.ts";
import type { Effect } from "../shell/effects.ts";
import { shown } from "../shell/marks.ts";
import type { Site } from "./site.ts";

/** What was seen. A finding may soften the rule's verdict, or give a way forward that fits it better. */
export type Finding = Pick<Objection, "seen"> & Partial<Pick<Objection, "verdict" | "instead" | "atRisk">>;

export interface FloorRule {
  id: string;
  verdict: Verdict;
  /** What it stops, for the manual. */
  summary: string;
  instead: string;
  /** It says little beyond the kind of act, so a custom rule with the same verdict is reported in its place. */
  yieldsToCustom?: boolean;
  check(effects: readonly Effect[], site: Site): Finding[];
  /** Shell commands, run as tests in the corpus's repository. The first that it catches is shown in the manual. */
  examples: { catches: string[]; passes: string[] };
}

/** For a rule that checks each effect alone. A plain string is what was seen. */
export function eachEffect(
  check: (effect: Effect, site: Site) => Finding | string | false | undefined,
): FloorRule["check"] {
  return (effects, site) => {
    const findings: Finding[] = [];
    try {
      for (const effect of effects) {
        site.world.checkTime?.();
        const found = check(effect, site);
        if (found) findings.push(typeof found === "string" ? { seen: found } : found);
      }
    } catch (error) {
      // An objection that was already earned stands.
      if (findings.length === 0) throw error;
    }
    return findings;
  };
}

/** The start of the command that has the effect, as the subject of a sentence. */
export function actor(effect: Effect): string {
  const [argv = []] = effect.by;
  const command = clip(shown([...argv.slice(0, 6), ...argv.length > 6 ? ["…"] : []].join(" ")), 80);
  const redirect = effect.kind === "write" ? clip(shown(effect.redirect ?? ""), 80) : "";
  const subject = command || redirect ? `\`${`${command} ${redirect}`.trim()}\`` : "This call";
  return effect.script ? `${subject}, in ${clip(effect.script, 100)},` : subject;
}

export function describeHazard(effect: Effect, hazard: Extract<Effect, { kind: "hazard" }>["hazard"]): string | false {
  return effect.kind === "hazard" && effect.hazard === hazard && `${actor(effect)} ${effect.what}.`;
}
