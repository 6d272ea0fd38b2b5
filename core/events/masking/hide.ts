// A result holds a secret: replace it where the host can, and say what got through where it cannot.
import { attempt } from "../../lib/attempt.ts";
import type { JsonObject } from "../../lib/json.ts";
import { isWithin, relative } from "../../lib/paths.ts";
import { listed } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { type Hidden, mask, maskOf } from "../../secrets/mask.ts";
import type { KnownSecret } from "../../secrets/values.ts";
import { canReplace } from "../../session/capabilities.ts";
import { describeCall } from "../../session/event.ts";
import { MASKS, MAX_MASKS, noMasks } from "../../session/masks.ts";
import type { Session, SessionAt } from "../../session/session.ts";
import { remember } from "../../session/state.ts";
import type { Reply } from "../../session/verdict.ts";
import type { Analysis } from "../../shell/effects.ts";
import { flatten, maskBody } from "./body.ts";
import { withoutCommitted } from "./known.ts";
import { showsOnlyTestData } from "./test-data.ts";

export interface Scan {
  known: readonly KnownSecret[];
  /** What a first pass found, before git was asked. */
  suspects: readonly Hidden[];
  /** A result that was cut off cannot stand in for the host's. */
  isWhole: boolean;
}

const MAX_LISTED = 10;

function describe({ root, world }: Session, { name, file, isVariable }: Hidden): string {
  const { home } = world.places;
  const path = file &&
    (isWithin(root, file) ? relative(root, file) : isWithin(home, file) ? `~/${relative(home, file)}` : file);
  const source = path ? ` (in ${excerpt(path, 120)})` : isVariable ? " (an environment variable)" : "";
  return excerpt(name, 80) + source;
}

function describeAll(session: Session, hidden: readonly Hidden[]): string {
  return listed(hidden.map((each) => describe(session, each)), MAX_LISTED);
}

/** Those that this agent has not been told of. A subagent has not read what its parent was told. */
function takeUntold(session: Session, hidden: readonly Hidden[], masked: boolean): readonly Hidden[] {
  const keyOf = ({ name }: Hidden): string => JSON.stringify([session.event.caller?.agentType, masked, name]);
  return session.attempt("remember what was masked", () =>
    session.own(MASKS, noMasks).update((masks) => {
      const untold = hidden.filter((each) => !masks.told.includes(keyOf(each)));
      masks.told = remember(masks.told, untold.map(keyOf), MAX_MASKS);
      if (masked) masks.shown = remember(masks.shown, hidden.map(({ name }) => maskOf(name)), MAX_MASKS);
      return untold;
    })) ?? hidden;
}

function tellOfMasks(session: Session, hidden: readonly Hidden[]): string | undefined {
  const untold = takeUntold(session, hidden, true);
  if (untold.length === 0) return undefined;
  return `tlc hid secrets in this output: ${describeAll(session, untold)}. The real values are unchanged. ` +
    "Do not try to see them: refer to the variable, or have the program read the file. Never write a mask into a file.";
}

function tellOfExposure(session: Session, hidden: readonly Hidden[]): string | undefined {
  const isCertain = hidden.every(({ file, isVariable }) => file || isVariable);
  const notice = `${describeAll(session, hidden)} reached the model, because ${session.host.title} did not let tlc ` +
    `mask that call's output. Rotate ${hidden.length > 1 ? "them" : "it"}${isCertain ? "" : ", if real"}.`;
  session.attempt("keep a notice", () => session.warnSurely(notice));
  const untold = takeUntold(session, hidden, false);
  if (untold.length === 0) return undefined;
  return `tlc could not hide secrets in this output: ${describeAll(session, untold)}. Do not repeat their values in ` +
    `a message, a command or a file.${session.isHeard ? "" : " Tell the user to rotate them, by name."}`;
}

export function hideSecrets(
  session: SessionAt<"tool-after" | "tool-failure">,
  analysis: Analysis,
  { known, suspects, isWhole }: Scan,
): Reply {
  const { event, world, host } = session;
  const { call, result } = event;
  // A host that gives up on the hook shows the model the output as it was, so no later step may hold up the answer.
  world.startDeadline?.();
  const secrets = withoutCommitted(known, suspects, world);
  const options = { formats: !attempt(() => showsOnlyTestData(analysis, world)) };

  const found = new Map<string, Hidden>();
  // A result and its output often share one long text.
  const done = new Map<string, string>();
  const hide = (text: string): string => {
    if (!done.has(text)) {
      const masked = mask(text, secrets, options);
      for (const each of masked.hidden) found.set(each.name, found.get(each.name) ?? each);
      done.set(text, masked.text);
    }
    return done.get(text)!;
  };
  const body = maskBody(result.body ?? result.output, hide);
  const hidden = [...found.values()];
  if (hidden.length === 0) return {};

  const isShell = call.action.kind === "shell";
  event.result = { ...result, body, output: isShell ? hide(result.output) : flatten(body) };
  const replaces = isWhole && canReplace(host.capabilities, event.kind, call.action);
  const names = describeAll(session, hidden);
  session.record(replaces ? "secret.masked" : "secret.exposed", {
    tool_name: call.tool,
    command: hide(describeCall(call)),
    seen: replaces ? `Hidden from the model: ${names}.` : `Reached the model, so rotate: ${names}.`,
  });
  return {
    replacement: replaces ? { body, exitCode: result.exitCode } : undefined,
    context: replaces ? tellOfMasks(session, hidden) : tellOfExposure(session, hidden),
    maskPayload: (payload) => maskBody(payload, hide) as JsonObject,
  };
}
