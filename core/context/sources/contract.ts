import { emptyCheckLog } from "../../checks/evidence/result.ts";
import type { Config } from "../../config/schema.ts";
import { armedBy, brief, core, inFull, inOneLine, reminder, type Wording } from "../contract/render.ts";
import { type ContractRule, loadContract } from "../contract/rule.ts";
import { isRuleOn } from "../contract/switches.ts";
import { shortHash } from "../../lib/text.ts";
import { findProgram } from "../../../platform/os/program-path.ts";
import { isProjectFile } from "../../../platform/session/project-files.ts";
import { goesInFile } from "../rules-file.ts";
import type { ContextSource, Moment, Offer } from "../source.ts";

/** After this many prompts, an armed rule has scrolled far enough back to be given whole again. */
const RESURFACE_TURNS = 12;

interface Told {
  /** A hash of the standing text that the session has. */
  standing: string;
  /** By rule: the turn in which it was last given whole. */
  armedAt: Record<string, number>;
}

const nothingTold = (): Told => ({ standing: "", armedAt: {} });

export function wordingFor(config: Config, root: string, origins: Record<string, string> = {}): Wording {
  return {
    config,
    isInstalled: (program) => findProgram(program, root) !== undefined,
    repositoryLanguage: isProjectFile(origins["contract.replyLanguage"]),
  };
}

/** What a rail needs the agent to know, and a posture that was chosen, hold without the contract too. */
function standingText(
  { policy: { config, protocols } }: Moment,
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

function scratchReminder({ hook, policy: { config } }: Moment, rules: readonly ContractRule[]): string {
  if (!rules.some((rule) => rule.name === "evidence" && isRuleOn(rule, config))) return "";
  const passed = hook.store("checks", emptyCheckLog).read().checks.filter(({ result, scratch }) =>
    result === "passed" || scratch
  );
  if (passed.length === 0 || !passed.every(({ scratch }) => scratch)) return "";
  return `tlc: every check that has passed in this session ran on a scratch path (\`${passed.at(-1)!.command}\`). ` +
    "A claim about the real project needs a check of the real project.";
}

function forPrompt(moment: Moment, rules: readonly ContractRule[], wording: Wording): Offer[] {
  const { hook, policy: { config }, prompt = "" } = moment;
  const store = hook.store("contract", nothingTold);
  const [{ armedAt }, { number }] = [store.read(), hook.turn.read()];
  const armed = armedBy(prompt, rules, config);
  const whole = armed.filter(({ name }) => !(number - (armedAt[name] ?? NaN) < RESURFACE_TURNS));
  const lines = armed.map((rule) => (whole.includes(rule) ? inFull : inOneLine)(rule, wording));
  return [
    { name: "reminder", text: config.contract.reminder ? reminder(rules, wording) : "" },
    {
      name: "armed-rules",
      text: lines.length > 0 ? ["tlc: for this request, also:", ...lines].join("\n") : "",
      delivered: () => store.update((told) => whole.forEach(({ name }) => told.armedAt[name] = number)),
    },
    { name: "scratch-checks", text: scratchReminder(moment, rules) },
  ];
}

export const contract: ContextSource = (moment) => {
  const { kind, hook, policy: { config, contractFiles, protocols, origins } } = moment;
  const { enabled } = config.contract;
  const rules = enabled || config.mode !== "solo" || protocols.length > 0 ? loadContract(contractFiles).rules : [];
  const wording = wordingFor(config, hook.project.root, origins);
  if (kind === "subagent") return [{ name: "contract", text: enabled ? brief(rules, wording) : "" }];

  const store = hook.store("contract", nothingTold);
  const text = standingText(moment, rules, wording);
  const afresh = kind === "compact" || kind === "new";
  const held = store.read().standing;
  // The operator may change the contract during a session, which then hears the new one once.
  const isDue = afresh || held !== (text && shortHash(text)) || goesInFile(hook.provider, "auto");
  const delivered = (): void =>
    void (text &&
      store.update((told) => Object.assign(told, { standing: shortHash(text) }, afresh ? { armedAt: {} } : {})));
  const standing: Offer[] = isDue ? [{ name: "contract", text, file: "auto", delivered }] : [];
  return kind === "prompt" && enabled ? [...standing, ...forPrompt(moment, rules, wording)] : standing;
};
