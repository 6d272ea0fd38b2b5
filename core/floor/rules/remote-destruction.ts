import { describeHazard, eachEffect, type FloorRule } from "../rule.ts";

export const remoteDestruction: FloorRule = {
  id: "remote-destruction",
  verdict: "ask",
  summary:
    "Deleting files or discarding work on another machine or in a running container, and sending a delete to a host that is not local.",
  instead: "List what is there first, and show the user what would go.",
  yieldsToCustom: true,
  check: eachEffect((effect) => describeHazard(effect, "destroys-remote")),
  examples: {
    catches: [
      "ssh deploy@example.invalid 'rm -rf /var/www'",
      "ssh example.invalid 'cd /srv/app && git reset --hard'",
      "docker exec api rm -rf /data/uploads",
      "rsync -a --delete dist/ example.invalid:/srv/",
      "curl -X DELETE https://api.example.invalid/v1/volumes/7",
    ],
    passes: [
      "ssh example.invalid 'rm -rf /tmp/release'",
      "ssh example.invalid 'cd /srv/app && git pull && rm -rf node_modules'",
      "docker run --rm alpine rm -rf /usr/share",
      "rsync -an --delete dist/ example.invalid:/srv/",
      "curl -X DELETE http://localhost:3000/items/1",
    ],
  },
};
