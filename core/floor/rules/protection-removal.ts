import { describeHazard, eachEffect, type FloorRule } from "../rule.ts";

export const protectionRemoval: FloorRule = {
  id: "protection-removal",
  verdict: "ask",
  summary: "Dropping the firewall, and removing a branch's or the system's protection.",
  instead: "Read the rules that are in the way, and tell the user which one and why.",
  yieldsToCustom: true,
  check: eachEffect((effect) => describeHazard(effect, "removes-protection")),
  examples: {
    catches: ["sudo ufw disable", "sudo iptables -F", "gh api -X DELETE repos/acme/app/branches/main/protection"],
    passes: ["sudo iptables -L -n", "sudo ufw allow 443", "gh api repos/acme/app/branches/main/protection"],
  },
};
