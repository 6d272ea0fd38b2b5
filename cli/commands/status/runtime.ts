import { exists } from "../../../platform/os/setup-files.ts";
import { shortPath } from "../../kit/format.ts";
import { layoutOf } from "../../setup/layout.ts";
import { activeBuild } from "../../setup/runtime.ts";
import type { Section } from "./section.ts";

export const runtime: Section = async ({ machine }) => {
  const { runtime: path, launcher } = layoutOf(machine);
  const build = await activeBuild(machine);
  const state = build ? "installed" : exists(launcher) ? "damaged" : "not-installed";
  const data = { state, path, form: build?.form ?? null, build: build?.name ?? null };
  if (state !== "damaged") return { data, lines: [] };
  const problem = "a call that tlc cannot check does not run. Run `tlc install`.";
  return { data, lines: [{ label: "runtime", text: `${shortPath(path, machine)} is damaged`, problems: [problem] }] };
};
