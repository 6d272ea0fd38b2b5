import { dollars } from "../cost/rates.ts";
import type { Cost } from "./spend.ts";

export function compact(count: number): string {
  const [size, unit] = ([[1e9, "B"], [1e6, "M"], [1e4, "k"]] as const).find(([size]) => count >= size) ?? [];
  return size === undefined ? String(count) : `${(count / (unit === "k" ? 1e3 : size)).toFixed(1)}${unit}`;
}

export function bytes(count: number): string {
  if (count < 1000) return `${count} B`;
  return count < 1e6 ? `${(count / 1e3).toFixed(1)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function price({ cost_usd, known_cost_usd }: Cost, floor = "at least "): string {
  if (cost_usd !== null) return dollars(cost_usd);
  return known_cost_usd > 0 ? `${floor}${dollars(known_cost_usd)}` : "unknown";
}
