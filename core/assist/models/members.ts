// Who can be asked: services over HTTP, and agent CLIs.
import type { Config } from "../../config/schema.ts";
import type { JsonObject } from "../../lib/json.ts";
import { redact } from "../../secrets/redact.ts";
import { fail, type Failure } from "./failure.ts";

export interface AgentCli {
  /** Also its command. */
  name: string;
  /** Matches the ids of its maker's models. */
  family?: RegExp;
  /** Variables that it sets for the commands that its agent runs. */
  marks: readonly string[];
  /** It reads the prompt from stdin, and prints the answer alone. */
  args: readonly string[];
  variables?: Record<string, string>;
  /** Put in its working directory, by relative path. */
  files?: Record<string, string>;
  /** For a CLI whose MCP servers can only be switched off by name: how to list them, and the arguments that do it. */
  servers?: { list: readonly string[]; off(listing: string): string[] };
}

export interface Endpoint {
  url: string;
  key?: string;
}

export interface ChatMember extends Endpoint {
  name: string;
  model: string;
  /** What a request must hold for a model that thinks at length by default to answer at once. */
  noThinking?: JsonObject;
}

export interface CliMember {
  name: string;
  cli: AgentCli;
  program: string;
  model?: string;
}

/** One that cannot be asked carries the reason, so that it is reported like any other failure. */
export type Member = ChatMember | CliMember | Failure & { name: string; model?: string };

export interface Setup {
  config: Config["models"];
  clis: readonly AgentCli[];
  env(name: string): string | undefined;
  /** The content of the service's key file. */
  keyFile(service: string): string | undefined;
  findProgram(name: string): string | undefined;
}

interface Service {
  url: string;
  /** A cheap one. */
  model: string;
  panel?: string[];
  keyVariable: string | null;
  /** Only for the models known to allow it: a router rejects the request for one that must think. */
  noThinking?: { models: RegExp; fields: JsonObject };
}

const ROUTER = "openrouter";

const SERVICES: Record<string, Service> = {
  [ROUTER]: {
    url: "https://openrouter.ai/api/v1/chat/completions",
    // The router's own aliases, which outlive any one release of a model.
    model: "~deepseek/deepseek-flash-latest",
    panel: ["~openai/gpt-sol-latest", "~x-ai/grok-latest", "~deepseek/deepseek-pro-latest"],
    keyVariable: "OPENROUTER_API_KEY",
    noThinking: { models: /^~?deepseek\/(?!.*-r1)/, fields: { reasoning: { enabled: false } } },
  },
  deepseek: {
    url: "https://api.deepseek.com/chat/completions",
    model: "deepseek-flash",
    keyVariable: "DEEPSEEK_API_KEY",
    noThinking: { models: /^deepseek-/, fields: { thinking: { type: "disabled" } } },
  },
  inception: {
    url: "https://api.inceptionlabs.ai/v1/chat/completions",
    model: "mercury-2",
    keyVariable: "INCEPTION_API_KEY",
  },
};

export const NEEDS_A_KEY = "set OPENROUTER_API_KEY, DEEPSEEK_API_KEY or INCEPTION_API_KEY";

/** The operator's own come first. */
function servicesOf({ config }: Setup): Map<string, Service> {
  const builtIn = Object.entries(SERVICES).filter(([name]) => !Object.hasOwn(config.endpoints, name));
  return new Map<string, Service>([...Object.entries(config.endpoints), ...builtIn]);
}

export function keyOf(setup: Setup, service: string, variable: string | null): string | undefined {
  return variable === null ? undefined : setup.env(variable)?.trim() || setup.keyFile(service)?.trim() || undefined;
}

export function judgeKey(setup: Setup): string | undefined {
  return keyOf(setup, "typesafe", "TYPESAFE_API_KEY");
}

/** Redacts by shape, and then the keys that we hold, which may have no shape that gives them away. */
export function maskerFor(setup: Setup): (text: string) => string {
  const keys = [...servicesOf(setup)].map(([name, { keyVariable }]) => keyOf(setup, name, keyVariable));
  // A local server's key is often a plain word.
  const secrets = [...keys, judgeKey(setup)].filter((key): key is string => key !== undefined && key.length >= 12);
  return (text) => secrets.reduce((rest, key) => rest.replaceAll(key, "[redacted]"), redact(text));
}

/** `spec` is a service, `service:model`, an agent CLI, or a model at the router. `url` repoints any service. */
export function memberFor(setup: Setup, spec: string, url?: string): Member {
  const services = servicesOf(setup);
  const [head = "", ...rest] = spec.split(":");
  const cli = services.has(head) ? undefined : setup.clis.find(({ name }) => name === spec);
  if (cli) {
    const program = setup.findProgram(spec);
    return program ? { name: spec, cli, program } : { name: spec, ...fail("missing", `${spec} is not on PATH`) };
  }
  if (!services.has(head) && !url && !spec.includes("/")) {
    return { name: spec, ...fail("unknown-member", "it is no service, agent CLI or OpenRouter model") };
  }
  const [id, named] = services.has(head) ? [head, rest.join(":")] : [ROUTER, spec];
  const service = services.get(id)!;
  const model = named || service.model;
  const name = `${id}:${model}`;
  const key = keyOf(setup, id, service.keyVariable);
  // Another address may be another kind of server, unless it is given the service's key.
  const isOwn = !url || key !== undefined;
  const noThinking = isOwn && service.noThinking?.models.test(model) ? service.noThinking.fields : undefined;
  if (key || url || service.keyVariable === null) return { name, model, key, url: url || service.url, noThinking };
  return { name, model, ...fail("no-key", `there is no ${service.keyVariable} and no ~/.config/${id}/key`) };
}

/** The services that can be asked. A repointed endpoint may need no key, so it stands for one if there is none. */
export function readyServices(setup: Setup, url?: string): string[] {
  const ready = [...servicesOf(setup).keys()].filter((name) => "url" in memberFor(setup, name));
  return ready.length === 0 && url ? [ROUTER] : ready;
}

export function panelOf(setup: Setup, service: string): string[] {
  return servicesOf(setup).get(service)?.panel?.map((model) => `${service}:${model}`) ?? [service];
}

export function chooseDrafter(setup: Setup, asked?: string): Member | undefined {
  const { env, config } = setup;
  return cheapMember(setup, asked || env("CODEGEN_MODEL") || config.codegen.member, env("CODEGEN_URL"));
}

/** The one that is named, or the first service's cheap model. */
export function cheapMember(setup: Setup, named: string | null | undefined, url?: string): Member | undefined {
  const spec = named || readyServices(setup, url)[0];
  return spec === undefined ? undefined : memberFor(setup, spec, url);
}
