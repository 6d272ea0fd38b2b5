import { actor } from "../../floor/rule.ts";
import { isWithin, relative } from "../../lib/paths.ts";
import type { Effect, Run } from "../../shell/effects.ts";
import { isAmong, type Programs, tagsFor } from "../programs.ts";
import type { CallFacts, ToolRail } from "../tool-rail.ts";
import { isRemoteAddress } from "./untrusted/sources.ts";

/** Programs that use the network: always, or with these subcommands. */
const NETWORKED: Programs = {
  "ssh scp sftp ftp telnet gh glab": "",
  git: "push pull fetch clone",
  "npm pnpm yarn bun": "install i ci add update upgrade publish",
  "pip pip3 gem cargo poetry uv brew apt apt-get": "install add update upgrade sync publish push",
  go: "get install",
  "docker podman": "pull push login",
};

function usesNetwork(run: Run): boolean {
  return run.argv[0] === "rsync" ? run.argv.some((arg) => /^[\w@.-]+:/.test(arg)) : isAmong(NETWORKED, run);
}

function describe(effect: Effect, { world, root }: CallFacts): string | false {
  if (effect.kind === "connect") return isRemoteAddress(effect.address) && "uses the network";
  if (effect.kind === "run") {
    if (effect.dryRun) return false;
    return /^(chmod|chown|chgrp|setfacl)$/.test(effect.argv[0]!)
      ? "changes permissions"
      : usesNetwork(effect) && "uses the network";
  }
  if (effect.kind !== "write" || effect.mode !== "replace") return false;
  const { path } = effect.target;
  if (path === undefined || world.files.kind(path) !== "file") return false;
  const isScratch = !isWithin(root, path) && world.places.scratch.some((place) => isWithin(place, path));
  return !isScratch && `overwrites ${relative(root, path)}`;
}

export const pairedPosture: ToolRail = {
  id: "shell-posture-paired",
  summary: "In `paired` mode, asks before a command uses the network, overwrites a file or changes permissions.",
  switch: "mode",
  isOn: ({ config }) => config.mode === "paired",
  watches: () => [
    "effect:connect",
    "effect:write",
    ...tagsFor({ ...NETWORKED, "rsync chmod chown chgrp setfacl": "" }),
  ],
  check: (facts) =>
    facts.call.action.kind !== "shell" ? [] : facts.analysis.effects.flatMap((effect) => {
      const what = !effect.unreachable && describe(effect, facts);
      return what
        ? {
          verdict: "ask",
          seen: `${actor(effect)} ${what}, and the user is pairing with you.`,
          instead: "Say what it is for.",
        }
        : [];
    }),
  examples: {
    config: { mode: "paired" },
    catches: ["git -C . push", "curl https://example.com", "echo new > README.md", "chmod +x README.md"],
    passes: [
      "git status && npm test 2>/dev/null",
      "echo new > new.txt && echo more >> README.md",
      "curl localhost:3000",
      "gh --version && npm install --help",
      { call: { write: "README.md", text: "new" } },
      { config: { mode: "focus" }, call: { shell: "git push" } },
    ],
  },
};
