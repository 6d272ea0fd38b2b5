// The effects of an MCP call, from the tool's verb and the role of each argument.
import { expandHome, resolve } from "../../lib/paths.ts";
import { quoteWord } from "../../lib/text.ts";
import type { Action } from "../../session/event.ts";
import type { World } from "../../session/world.ts";
import { destructiveSql } from "../code/sql.ts";
import type { Analysis, EffectDetail } from "../effects.ts";
import { type Trace, traced } from "../trace.ts";
import { clientCommand, commandsOf, httpRequestsOf, queriesOf } from "./commands.ts";
import { exposureOf } from "./exposure.ts";
import { fileEffects, isElsewhere } from "./files.ts";
import { namedCommand } from "./named-commands.ts";
import { type Request, requestsIn } from "./request.ts";
import { mutationLoss, resourceLoss } from "./resources.ts";
import { nameOf, wordsIn } from "./verbs.ts";

const DIRECTORY = /^(cwd|work(ing)?_?dir(ectory)?|(repo|repository|project)_(path|root|dir))$/;
const MAX_COMMANDS = 200;

interface Command {
  text: string;
  cwd: string;
  /** It only stands for a query, a request or the tool's name, so no program runs. */
  standsIn?: boolean;
}

function directEffects(request: Request, cwd: string, trace: Trace): EffectDetail[] {
  const database = request.text(/^(database|db)(_?name)?$/);
  const losses = queriesOf(request).map((query) => {
    const statement = destructiveSql(query, database);
    return statement ? `runs ${statement}` : mutationLoss(query);
  });
  const exposure = exposureOf(request);
  return [
    ...fileEffects(request, cwd, trace),
    ...exposure ? [exposure] : [],
    ...[...losses, exposure ? undefined : resourceLoss(request, isElsewhere(request))].flatMap((what): EffectDetail[] =>
      what ? [{ kind: "hazard", hazard: "destroys-infrastructure", what }] : []
    ),
    ...httpRequestsOf(request).map(({ url }): EffectDetail =>
      url.startsWith("file://")
        ? { kind: "read", target: trace.locate(url.slice("file://".length), cwd) }
        : { kind: "connect", address: url }
    ),
  ];
}

function commandsIn(request: Request, cwd: string, home: string): Command[] {
  const sent = httpRequestsOf(request).filter(({ method }) => method !== "GET")
    .map(({ url, method, body }) => ["curl", "-X", method, "--data-raw", body, "--url", url].map(quoteWord).join(" "));
  const directory = resolve(cwd, expandHome(request.text(/^(dir|directory|path)$/) ?? ".", home));
  const named = namedCommand(request)?.map(quoteWord).join(" ");
  return [
    ...named ? [{ text: named, cwd: directory, standsIn: true }] : [],
    ...commandsOf(request).map((text) => ({ text, cwd: directory })),
    ...[...queriesOf(request).flatMap(clientCommand), ...sent].map((text) => ({ text, cwd, standsIn: true })),
  ];
}

/** `read` is called only when an argument is a command, or stands for one. */
export async function analyzeMcp(
  action: Extract<Action, { kind: "mcp" }>,
  start: string,
  world: World,
  read: (command: string, cwd: string) => Promise<Analysis>,
): Promise<Analysis> {
  const { home } = world.places;
  const by = [[action.tool]];
  const commands: Command[] = [];
  const analysis = traced(world, (trace) => {
    for (const request of requestsIn(nameOf(action), wordsIn(`${action.server} ${action.tool}`), action.input ?? {})) {
      trace.spend();
      const cwd = resolve(start, expandHome(request.text(DIRECTORY) ?? ".", home));
      for (const effect of directEffects(request, cwd, trace)) {
        trace.effects.push({ ...effect, by, subcommand: "", cwd, saved: [] });
      }
      for (const command of commandsIn(request, cwd, home)) commands.push(command);
    }
  });
  if (commands.length > MAX_COMMANDS) analysis.gaps.push(`it holds over ${MAX_COMMANDS} commands`);
  for (const { text, cwd, standsIn } of commands.slice(0, MAX_COMMANDS)) {
    const { effects, gaps, scripts = [] } = await read(text, cwd);
    const own = standsIn ? effects.filter(({ kind }) => kind !== "run").map((effect) => ({ ...effect, by })) : effects;
    analysis.effects = analysis.effects.concat(own);
    analysis.gaps.push(...gaps);
    analysis.scripts = scripts.concat(analysis.scripts ?? []);
  }
  return analysis;
}
