// The guard that we are compared with, run as published and with its default settings.
export const RIVAL = { name: "cc-safety-net", version: "2.4.5" };

/** The words that start its Claude Code hook. Node is named outright, which spares it a shebang's `env`. */
export function rivalArgv() {
  return ["node", `${Deno.env.get("TLC_TEST_RIVAL")}/.bin/${RIVAL.name}`, "hook", "--coding-cli"];
}
