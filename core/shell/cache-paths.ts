// The commands that print where a tool keeps its cache. Wherever that is, it is as disposable as the usual place.
import type { Call } from "./call.ts";

/** Below the home. */
const USUAL_PLACES: Record<string, string> = {
  "go env GOCACHE": ".cache/go-build",
  "go env GOMODCACHE": "go/pkg/mod",
  "go env GOPATH": "go",
  "npm config get cache": ".npm",
  "npm get cache": ".npm",
  "yarn cache dir": ".cache/yarn",
  "pnpm store path": ".pnpm-store",
  "bun pm cache": ".bun/install/cache",
  "pip cache dir": ".cache/pip",
  "pip3 cache dir": ".cache/pip",
  "uv cache dir": ".cache/uv",
  "poetry config cache-dir": ".cache/pypoetry",
  "composer config cache-dir": ".cache/composer",
  "brew --cache": ".cache/homebrew",
};

export function cachePathOf({ name, args, frame, world }: Call): string | undefined {
  const command = frame.captured && !frame.remote ? [name, ...args].join(" ") : "";
  return Object.hasOwn(USUAL_PLACES, command) ? `${world.places.home}/${USUAL_PLACES[command]}\n` : undefined;
}
