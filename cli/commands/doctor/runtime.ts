import { VERSION } from "../../../core/lib/version.ts";
import { exists } from "../../../platform/os/setup-files.ts";
import { shortPath } from "../../kit/format.ts";
import { commandState, pathWarning } from "../../setup/bin-command.ts";
import { layoutOf } from "../../setup/layout.ts";
import { activeBuild } from "../../setup/runtime.ts";
import { runtime as section } from "../status/runtime.ts";
import type { Check } from "./check.ts";

export const runtime: Check = async (context) => {
  const { machine } = context;
  const build = await activeBuild(machine);
  if (!build) {
    const absent = { label: "runtime", text: "not installed", problems: ["no hook can run. Run `tlc install`."] };
    return [{ ...(await section(context)).lines[0] ?? absent, fixable: true }];
  }
  const other = `hooks run another version than this tlc, ${VERSION}. Run \`tlc install\` with the one that you want.`;
  return [{
    label: "runtime",
    text: `${shortPath(layoutOf(machine).runtime, machine)}, ${build.name}`,
    warnings: build.name.startsWith(`${VERSION}-`) ? [] : [other],
    always: true,
  }];
};

export const path: Check = ({ machine }) => {
  const { launcher, command } = layoutOf(machine);
  if (!exists(launcher)) return [];
  const state = commandState(machine);
  const faults = {
    current: undefined,
    wanted: "it is missing, or starts another install. Run `tlc doctor --fix`.",
    taken: "it is another program. `tlc install` sets that aside and takes its place.",
  };
  const warnings = [faults[state], pathWarning(machine)];
  return [{ label: "command", text: shortPath(command, machine), warnings, fixable: state === "wanted" }];
};
