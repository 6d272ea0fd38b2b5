import { asObject } from "../../../lib/json.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { isBounded } from "./versions.ts";

export const composer: Ecosystem = {
  registry: "packagist",
  manifest: /(?:^|\/)composer\.json$/,
  lockfiles: ["composer.lock"],
  read(text) {
    const manifest = asObject(JSON.parse(text));
    return ["require", "require-dev"].flatMap((section) =>
      Object.entries(asObject(manifest[section])).map(([name, value]) => {
        const spec = String(value);
        // A name with no vendor is the platform's: `php`, `ext-json`.
        const exempt = !name.includes("/") || spec === "self.version";
        return { name, spec, pinned: isBounded(spec) || /#[0-9a-f]{7}/.test(spec), exempt };
      })
    );
  },
};
