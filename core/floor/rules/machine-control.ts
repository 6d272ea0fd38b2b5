import { dirname, isWithin } from "../../lib/paths.ts";
import { actor, describeHazard, eachEffect, type FloorRule } from "../rule.ts";

const DISK = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|k?mem$)|^\/proc\/sysrq-trigger$/;
const SYSTEM_TREE = /^\/(etc|bin|sbin|lib\w*|boot|System|private\/etc|usr\/(s?bin|lib\w*))(\/|$)/;

export const machineControl: FloorRule = {
  id: "machine-control",
  verdict: "deny",
  summary: "Stopping the machine, writing to or formatting a disk, and changing permissions across the system.",
  instead: "Tell the user what is needed and leave it to them.",
  check: eachEffect((effect, site) => {
    if (effect.kind !== "write") return describeHazard(effect, "controls-machine");
    const { path } = effect.target;
    if (path === undefined) return;
    if (effect.mode !== "permissions") return DISK.test(path) && `${actor(effect)} writes straight to ${path}.`;
    const systemWide = isWithin(path, site.home) || dirname(path) === "/" || SYSTEM_TREE.test(path);
    return effect.recursive && systemWide && site.zoneOf(path) === "outside" &&
      `${actor(effect)} changes permissions on everything under ${site.name(path)}.`;
  }),
  examples: {
    catches: [
      "sudo reboot",
      "systemctl poweroff",
      "mkfs.ext4 /dev/sdb1",
      "dd if=/dev/zero of=/dev/sda",
      "chown -R me /usr",
      "kill -9 -1",
      ":(){ :|:& };:",
    ],
    passes: [
      "systemctl status nginx",
      "shutdown -c",
      "mkfs.ext4 build/disk.img",
      "fdisk -l /dev/sda",
      "chmod -R u+w dist",
      "kill -1 4242",
    ],
  },
};
