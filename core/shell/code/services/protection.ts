// What takes down a firewall, or another of the machine's or an account's defences.
import { type Act, acts, type Table } from "./command.ts";

const drops = acts("removes-protection", "drops the firewall");
const disarms = acts("removes-protection", "switches off a protection of the system");
const unguards = acts("removes-protection", "removes a protection against deletion or public access");

const FIREWALL = "(?:ufw|firewalld|nftables|ip6?tables|netfilter-persistent)(?:\\.service)?";

export const PROTECTION: Table<Act[]> = {
  "iptables ip6tables iptables-legacy iptables-nft ip6tables-legacy ip6tables-nft": [
    // A chain of one's own is not the firewall.
    drops("", { when: / (-F|--flush) (-|INPUT |FORWARD |OUTPUT |$)| (-P|--policy) (INPUT|FORWARD) ACCEPT / }),
  ],
  nft: [
    drops("", {
      when: / flush ruleset\b| (flush|delete|destroy) table (\w+ )?(filter|firewalld)\b/,
      unless: / (-c|--check) /,
    }),
  ],
  ufw: [drops("disable|reset|default allow(?! outgoing)")],
  pfctl: [drops("", { when: / (-d|-F ?(all|rules)) /, unless: / -a / })],
  "firewall-cmd": [drops("", { when: / --(set-default-zone[ =]trusted|set-target[ =]ACCEPT|reset-to-defaults) / })],
  systemctl: [drops(`(?:stop|disable|mask) (?:\\S+ )*${FIREWALL}`)],
  "service rc-service": [drops(`${FIREWALL} stop`)],
  socketfilterfw: [drops("", { when: / --setglobalstate off / })],
  netsh: [drops("", { when: /firewall (set .*(state off|opmode (mode=)?disable)|reset) /i })],
  "set-netfirewallprofile": [drops("", { when: / -enabled[ :]\S*(false|0) /i })],
  setenforce: [disarms("0|[Pp]ermissive")],
  csrutil: [disarms("disable")],
  spctl: [disarms("", { when: / --(master|global)-disable / })],
  "aws gcloud": [unguards("(?!.*\\bcreate).*", { when: / --no-deletion-protection(-enabled)? / })],
};
