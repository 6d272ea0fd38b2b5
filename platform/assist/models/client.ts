// The one way in which text reaches a model. All of it is masked here.
import {
  chatPrompt,
  type Judge,
  type Judgement,
  type JudgeRequest,
  maskCase,
  readJudgement,
} from "../../../core/assist/judge/judge.ts";
import {
  type AgentCli,
  type ChatMember,
  maskerFor,
  type Member,
  type Setup,
} from "../../../core/assist/models/members.ts";
import { type Answer, chatBody, objectIn, type Prompt, readChat } from "../../../core/assist/models/replies.ts";
import type { Config } from "../../../core/config/schema.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import { readHead } from "../../os/files.ts";
import { findProgram } from "../../os/program-path.ts";
import type { Machine } from "../../os/system.ts";
import { askCli } from "./agent-cli.ts";
import { type Limits, postJson } from "./http.ts";

async function chat(member: ChatMember, prompt: Prompt, limits: Limits, fields?: JsonObject): Promise<Answer> {
  const result = await postJson(member, { ...chatBody(member.model, prompt), ...fields }, limits);
  return "failure" in result ? result : readChat(result.body);
}

export class ModelClient {
  readonly setup: Setup;
  readonly mask: (text: string) => string;

  /** Undefined when the operator has stopped all model calls, so that no caller can forget to look. */
  static open(config: Config["models"], machine: Machine, clis: readonly AgentCli[] = []): ModelClient | undefined {
    return config.enabled ? new ModelClient(config, machine, clis) : undefined;
  }

  private constructor(config: Config["models"], { home, env }: Machine, clis: readonly AgentCli[]) {
    this.setup = {
      config,
      clis,
      env: (name) => env(name),
      keyFile: (service) => readHead(`${home}/.config/${service}/key`),
      // From the home, so that a relative entry in PATH cannot find a repository's own program.
      findProgram: (name) => findProgram(name, home),
    };
    this.mask = maskerFor(this.setup);
  }

  async ask(member: Member, prompt: Prompt, limits: Limits): Promise<Answer> {
    if ("failure" in member) return { failure: member.failure, detail: member.detail };
    const user = this.mask(prompt.user);
    if ("url" in member) return await chat(member, { ...prompt, user }, limits);
    // A nested agent must not take itself to be part of the caller's session.
    const marks = this.setup.clis.flatMap(({ marks }) => marks).filter(this.setup.env).map((name) => [name, ""]);
    return await askCli(member, `${prompt.system}\n\n${user}`, limits.seconds, Object.fromEntries(marks));
  }

  async judge(judge: Judge, given: JudgeRequest, limits: Limits): Promise<Judgement> {
    const masked = maskCase(given, this.mask);
    if (judge.native) {
      const result = await postJson(judge, { model: judge.model, ...masked }, limits);
      return "failure" in result ? result : readJudgement(result.body, given);
    }
    const answer = await chat(judge, chatPrompt(masked), limits, judge.noThinking);
    return "failure" in answer ? answer : readJudgement(objectIn(answer.text), given);
  }
}
