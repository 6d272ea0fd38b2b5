import { print } from "../../platform/os/terminal.ts";
import { type Command, UsageError } from "../kit/command.ts";

interface Completable {
  name: string;
  summary: string;
  /** Its actions and flags. */
  words: string[];
}

const SCRIPTS: Record<string, (commands: Completable[]) => string[]> = {
  bash: (commands) => [
    "_tlc() {",
    "  local at=1 words",
    '  [ "${COMP_WORDS[1]}" = harness ] && at=2',
    `  if [ "$COMP_CWORD" -le "$at" ]; then words="${commands.map(({ name }) => name).join(" ")}"`,
    '  else case "${COMP_WORDS[at]}" in',
    ...commands.map(({ name, words }) => `    ${name}) words="${words.join(" ")}" ;;`),
    "  esac; fi",
    '  COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))',
    "}",
    "complete -o default -F _tlc tlc",
  ],
  zsh: (commands) => [
    "#compdef tlc",
    "_tlc() {",
    "  local at=2",
    "  [[ $words[2] == harness ]] && at=3",
    `  if (( CURRENT <= at )); then compadd -- ${commands.map(({ name }) => name).join(" ")}`,
    "  else case $words[at] in",
    ...commands.map(({ name, words }) => `    ${name}) compadd -- ${words.join(" ")} || _files ;;`),
    "  esac; fi",
    "}",
    "compdef _tlc tlc",
  ],
  fish: (commands) => [
    // Whether the command so far is the given one, or with none given, is yet to be typed.
    "function __tlc_command_is",
    "  set -l words (commandline -opc)",
    '  test "$words[2]" = harness; and set -e words[2]',
    '  test "$words[2]" = "$argv[1]"',
    "end",
    ...commands.flatMap(({ name, summary, words }) => [
      `complete -c tlc -f -n __tlc_command_is -a ${name} -d '${summary.replace(/['\\]/g, "\\$&")}'`,
      ...words.map((word) =>
        `complete -c tlc -n '__tlc_command_is ${name}' ${word.startsWith("--") ? `-l ${word.slice(2)}` : `-a ${word}`}`
      ),
    ]),
  ],
};

export const command: Command = {
  summary: "Print the completion script for a shell.",
  usage: "bash | zsh | fish",
  details:
    "In ~/.bashrc or ~/.zshrc:  source <(tlc completions bash)   (or zsh)\nIn config.fish:            tlc completions fish | source",
  actions: Object.keys(SCRIPTS),
  maxArgs: 1,
  async run({ args: [shell], commands }) {
    if (shell === undefined) throw new UsageError("say which shell: bash, zsh or fish.");
    const completable = Object.entries(await commands()).map(([name, command]) => {
      const { summary, actions = [], operands = [], flags = {} } = command;
      return {
        name,
        summary,
        words: [...actions, ...operands, ...["help", ...Object.keys(flags)].map((flag) => `--${flag}`)],
      };
    });
    print(...SCRIPTS[shell]!(completable));
  },
};
