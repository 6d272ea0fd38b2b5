// Observe mode: a stop rail that is off runs anyway, and only its verdict is recorded.
import type { Settings } from "../rail.ts";
import type { StopRail } from "../stop-rail.ts";

/** `plan-gate` and `planGate` are one name. */
export function namesRail(name: string, { id }: StopRail): boolean {
  return name.replaceAll("-", "").toLowerCase() === id.replaceAll("-", "");
}

export function isObserved(rail: StopRail, settings: Settings): boolean {
  const { enabled, rails } = settings.config.observe;
  return enabled && !rail.isOn(settings) && (rails.length === 0 || rails.some((name) => namesRail(name, rail)));
}
