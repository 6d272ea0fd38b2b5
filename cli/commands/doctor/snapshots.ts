import { counted } from "../../../core/lib/text.ts";
import { LIMITS, MEGABYTE } from "../../../core/undo/retention.ts";
import { storesOn } from "../../../platform/undo/stores.ts";
import type { Check } from "./check.ts";

export const snapshots: Check = ({ machine }) => {
  const stores = storesOn(machine);
  const [bytes, capBytes] = [stores.reduce((sum, store) => sum + store.bytes, 0), LIMITS.machineBytes];
  const used = `${Math.ceil(bytes / MEGABYTE)} MB in ${counted(stores.length, "store")}`;
  const over =
    "that is over the cap. The next pruning removes the stores longest unused, but none used in the last hour.";
  return [{
    label: "snapshots",
    text: `${used}, of at most ${capBytes / MEGABYTE / 1024} GB on this machine`,
    warnings: bytes > capBytes ? [over] : [],
    always: stores.length > 0,
    data: { bytes, capBytes, stores: stores.length },
  }];
};
