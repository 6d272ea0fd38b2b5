// An export that a session's end started has nowhere to print, so its failure is shown here.
import { counted } from "../../../core/lib/text.ts";
import { DAY_MS, localTime } from "../../../core/lib/time.ts";
import { namesEndpoint } from "../../../core/records/otlp/settings.ts";
import { now } from "../../../platform/os/system.ts";
import { exportStore } from "../../../platform/records/export-state.ts";
import type { Check } from "./check.ts";

/** The endpoint may be named in the host's environment alone. After this long, it is taken to have been given up. */
const RECENT_DAYS = 7;

export const exported: Check = ({ machine, project, resolved: { config } }) => {
  const { cursor, rejected, failure } = exportStore(project).read();
  const failedLately = failure !== undefined && now().getTime() - failure.at < RECENT_DAYS * DAY_MS;
  if (!failedLately && !namesEndpoint(machine.env, config.export.endpoint)) return [];
  const status = cursor ? "the last one went through" : "nothing has been sent yet";
  return [{
    label: "export",
    text: failure ? `failed ${localTime(failure.at)}` : status,
    notes: [rejected > 0 ? `The collector has rejected ${counted(rejected, "record")} in all.` : undefined],
    warnings: [failure && `${failure.message} The records are kept: mend that, then run \`tlc obs export\`.`],
    always: true,
  }];
};
