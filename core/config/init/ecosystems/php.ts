import { composerScripts } from "../../../shell/scripts/tasks.ts";
import { type Ecosystem, usual } from "../candidate.ts";
import { declaredChecks } from "../flaws.ts";

export const php: Ecosystem = {
  manifests: ["composer.json"],
  marker: /^composer\.json$/,
  candidates(folder) {
    if (!folder.has("composer.json")) return [];
    const tool = (name: string): string => `./vendor/bin/${name}${folder.windows ? ".bat" : ""}`;
    const phpstan = folder.first("phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon");
    return [
      ...declaredChecks(folder, composerScripts(folder), ["composer", "run-script"]),
      ...usual("test", [tool("pest")], folder.first("tests/Pest.php")),
      ...usual("test", [tool("phpunit")], folder.first("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml")),
      ...usual("lint", [tool("phpstan"), "analyse", "--no-progress"], phpstan),
      ...usual("lint", [tool("phpcs")], folder.first("phpcs.xml", "phpcs.xml.dist", ".phpcs.xml", ".phpcs.xml.dist")),
    ];
  },
};
