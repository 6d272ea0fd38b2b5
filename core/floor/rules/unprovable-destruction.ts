import { isInCache } from "../disposable.ts";
import { isOwnPlace } from "../own-changes.ts";
import { actor, eachEffect, type FloorRule } from "../rule.ts";

export const unprovableDestruction: FloorRule = {
  id: "unprovable-destruction",
  verdict: "deny",
  summary: "Deleting a path that cannot be known before the command runs.",
  instead: "Print the paths first, then delete them by their literal names.",
  check: eachEffect((effect, site) => {
    if (effect.kind !== "delete" || effect.movedTo) return;
    const { path, loose } = effect.target;
    // `dist/$name` is at worst all of `dist`, which the other rules can check.
    const contained = path !== undefined &&
      (!loose ||
        (site.zoneOf(path) === "outside"
          ? isInCache(path, site.world) || isOwnPlace(path, site)
          : !site.projects.includes(path)));
    return !contained &&
      `${actor(effect)} deletes a path that depends on a variable, a file or a directory change that is not known yet.`;
  }),
  examples: {
    catches: [
      'rm -rf "$BUILD_ROOT"/*',
      'cd "$DIR" && rm -rf out',
      "xargs rm < list.txt",
      'rm -rf "./$name"',
      'rm -rf ~/"$name"',
    ],
    passes: [
      't=$(mktemp -d); rm -rf "$t"',
      'rm -rf "dist/$name"',
      'rm -f "/tmp/app-$id.log"',
      'rm -rf "${OUT:-build}"',
      "rm -rf $(go env GOCACHE) $(go env GOPATH)/pkg/mod",
      'rm -rf "$(npm config get cache)/_npx" "$(python3 -m pip cache dir)"/*',
    ],
  },
};
