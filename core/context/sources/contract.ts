import { emptyCheckLog } from "../../checks/evidence/result.ts";
import type { ResolvedConfig } from "../../config/layers.ts";
import { shortHash } from "../../lib/text.ts";
import type { Offer } from "../compose.ts";
import { armedBy, brief, core, inFull, inOneLine, reminder, type Wording } from "../contract/render.ts";
import { type ContractRule, loadContract } from "../contract/rule.ts";
import { isRuleOn } from "../contract/switches.ts";
import { goesInFile } from "../rules-file.ts";
import type { ContextPorts, ContextRequest, ContextSource } from "../source.ts";

/** After this many prompts, an armed rule has scrolled far enough back to be given whole again. */
const RESURFACE_TURNS = 12;

interface Told {
  /** A hash of the standing text that the session has. */
  standing: string;
  /** By rule: the turn in which it was last given whole. */
  armedAt: Record<string, number>;
}

const nothingTold = (): Told => ({ standing: "", armedAt: {} });

export function wordingFor(
  ports: Pick<ContextPorts, "isInstalled" | "isProjectFile">,
  { config, origins }: ResolvedConfig,
): Wording {
  return {
    config,
    isInstalled: ports.isInstalled,
    repositoryLanguage: ports.isProjectFile(origins["contract.replyLanguage"]),
  };
}

/** What a rail needs the agent to know, and a posture that was chosen, hold without the contract too. */
function standingText(
  { policy: { config, protocols } }: ContextRequest,
  rules: readonly ContractRule[],
  wording: Wording,
): string {
  const posture = config.mode === "solo"
    ? []
    : rules.filter(({ name }) => name === "posture").map((rule) => inFull(rule, wording));
  if (config.contract.enabled) return [core(rules, wording), ...protocols.map((line) => `- ${line}`)].join("\n");
  const lines = [...posture, ...protocols.map((line) => `- ${line}`)];
  return lines.length > 0 ? ["tlc: how this project works.", ...lines].join("\n") : "";
}

function scratchReminder({ session, policy: { config } }: ContextRequest, rules: readonly ContractRule[]): string {
  if (!rules.some((rule) => rule.name === "evidence" && isRuleOn(rule, config))) return "";
  const passed = session.own("checks", emptyCheckLog).read().checks.filter(({ result, scratch }) =>
    result === "passed" || scratch
  );
  if (passed.length === 0 || !passed.every(({ scratch }) => scratch)) return "";
  return `tlc: every check that has passed in this session ran on a scratch path (\`${passed.at(-1)!.command}\`). ` +
    "A claim about the real project needs a check of the real project.";
}

/** A terse request such as "ship it" arms no rule, and nothing enforces this one. */
async function consultClause(
  { session, ports, policy: { config } }: ContextRequest,
  rules: readonly ContractRule[],
): Promise<string> {
  const isWanted = config.models.consult.enabled &&
    rules.some((rule) => rule.name === "second-opinion" && isRuleOn(rule, config));
  return isWanted && await session.attemptAsync("look for a second opinion", () => ports.canConsult(config.models))
    ? ' Before a step that cannot be undone, run `tlc consult "<question>"`.'
    : "";
}

async function forPrompt(request: ContextRequest, rules: readonly ContractRule[], wording: Wording): Promise<Offer[]> {
  const { session, policy: { config }, prompt = "" } = request;
  const store = session.own("contract", nothingTold);
  const [{ armedAt }, { number }] = [store.read(), session.turn.read()];
  const armed = armedBy(prompt, rules, config);
  const whole = armed.filter(({ name }) => !(number - (armedAt[name] ?? NaN) < RESURFACE_TURNS));
  const lines = armed.map((rule) => (whole.includes(rule) ? inFull : inOneLine)(rule, wording));
  return [
    {
      name: "reminder",
      text: config.contract.reminder ? reminder(rules, wording) + await consultClause(request, rules) : "",
    },
    {
      name: "armed-rules",
      text: lines.length > 0 ? ["tlc: for this request, also:", ...lines].join("\n") : "",
      delivered: () => store.update((told) => whole.forEach(({ name }) => told.armedAt[name] = number)),
    },
    { name: "scratch-checks", text: scratchReminder(request, rules) },
  ];
}

export const contract: ContextSource = async (request) => {
  const { kind, session, policy: { config, contractFiles, protocols } } = request;
  const { enabled } = config.contract;
  const rules = enabled || config.mode !== "solo" || protocols.length > 0 ? loadContract(contractFiles).rules : [];
  const wording = wordingFor(request.ports, request.policy);
  if (kind === "subagent") return [{ name: "contract", text: enabled ? brief(rules, wording) : "" }];

  const store = session.own("contract", nothingTold);
  const text = standingText(request, rules, wording);
  const afresh = kind === "compact" || kind === "new";
  const held = store.read().standing;
  // The operator may change the contract during a session, which then hears the new one once.
  const isDue = afresh || held !== (text && shortHash(text)) || goesInFile(session.host, "auto");
  const delivered = (): void =>
    void (text &&
      store.update((told) => Object.assign(told, { standing: shortHash(text) }, afresh ? { armedAt: {} } : {})));
  const standing: Offer[] = isDue ? [{ name: "contract", text, file: "auto", delivered }] : [];
  return kind === "prompt" && enabled ? [...standing, ...await forPrompt(request, rules, wording)] : standing;
};
