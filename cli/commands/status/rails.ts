import { menuFor } from "../../../core/config/init/menu.ts";
import { listed } from "../../../core/lib/text.ts";
import { STOP_RAILS } from "../../../core/rails/stop-rails.ts";
import { TOOL_RAILS } from "../../../core/rails/tool-rails.ts";
import { isObserved } from "../../../core/rails/turn/observe.ts";
import { kindOf } from "../../../platform/os/files.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { shortPath } from "../../kit/format.ts";
import { MODES } from "../mode.ts";
import { divergences } from "../policy/divergences.ts";
import { from, type Section, settingAt } from "./section.ts";

/** These say `off` on a line of their own. */
const HAS_OWN_LINE = /^(grind|evidence|rules|contract|intelligence\.lessons)\./;

export const rails: Section = async (subject) => {
  const { machine, project, resolved } = subject;
  const active = [...TOOL_RAILS, ...STOP_RAILS].filter((rail) => rail.isOn(resolved));
  const on = [...new Set(active.map(({ id }) => id))];
  const observed = STOP_RAILS.filter((rail) => isObserved(rail, resolved)).map(({ id }) => id);
  const unavailable = PROVIDERS.flatMap(({ name, capabilities }) =>
    active.filter(({ needs }) => needs && !capabilities.signals.includes(needs)).map(({ id }) => ({
      rail: id,
      host: name,
    }))
  );
  const diverged = (await divergences(project, machine).catch(() => [])).map(({ path }) => path);
  const mode = settingAt("mode", subject);
  const missing = PROVIDERS.filter((provider) => kindOf(provider.configDir(machine))).flatMap(({ name, title }) => {
    const ids = unavailable.filter(({ host }) => host === name).map(({ rail }) => rail);
    return ids.length > 0 ? [`unavailable on ${title}, which does not report what is needed: ${listed(ids)}`] : [];
  });
  const off = menuFor(resolved.config).filter(({ on }) => !on).map(({ key }) => key);
  const optIns = off.filter((key) => !HAS_OWN_LINE.test(key)).map((key) => key.replace(/\.enabled$/, ""));
  const every = [...TOOL_RAILS, ...STOP_RAILS];
  const idle = every.filter(({ id }, index) =>
    !on.includes(id) && every.findLastIndex((rail) => rail.id === id) === index
  );
  const named = [
    ...active.map(({ id, summary }) => ["on", id, summary]),
    ...idle.map((rail) => ["off", rail.id, `Switch: ${rail.switch}`]),
  ].map(([state, id, text]) =>
    `${state!.padEnd(3)}  ${id!.padEnd(Math.max(...every.map(({ id }) => id.length)))}  ${text}`
  );
  const { config, rules } = resolved;
  return {
    data: { mode, on, off, observed, unavailable, diverged },
    lines: [
      { label: "mode", text: `${config.mode}: ${MODES[config.mode]}${from(mode.origin, subject)}` },
      {
        label: "rails",
        text: `${on.length} on, ${idle.length} off: further checks on calls and turns`,
        notes: [
          ...subject.all ? named : optIns.length > 0 ? [`opt-ins that are off: ${optIns.join(", ")}`] : [],
          observed.length > 0 ? `only observed: ${observed.join(", ")}` : undefined,
          ...missing,
        ],
        warnings: diverged.map((path) => `${shortPath(path, machine)} changed during a session. See \`tlc policy\`.`),
      },
      { label: "your rules", text: config.rules.enabled ? `${rules.length} on` : "off" },
    ],
  };
};
