import { assertEquals } from "@std/assert";
import { Sandbox } from "../support/sandbox.ts";
import { runIn, shellPath } from "./shells.ts";

/** What is typed, and the line after Tab. */
const COMPLETED = {
  "tlc unin": "tlc uninstall",
  "tlc harness unin": "tlc harness uninstall",
  "tlc gate test-": "tlc gate test-command",
  "tlc harness undo --l": "tlc harness undo --list",
  "tlc completions z": "tlc completions zsh",
  // `undo` is only an operand here.
  "tlc help undo --li": "tlc help undo --li",
};

const COMPLETERS = {
  /** zsh completes only at a terminal. Enter prints the line here, and runs nothing. */
  async zsh(box, typed) {
    box.write(
      "setup.zsh",
      `autoload -U compinit; compinit -u -D; source ./script
       finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey '^M' finish; bindkey '^J' finish; PS1=rea''dy`,
    );
    const script = `zmodload zsh/zpty; zpty z ${shellPath("zsh")} -f -i; zpty -w z 'source ./setup.zsh'
      zpty -r z seen '*ready*'; zpty -w z $'${typed}\\t'; while zpty -r z seen; do :; done`;
    await runIn(box, "zsh", script);
    return box.read("line").trim();
  },
  async fish(box, typed) {
    const { stdout, stderr } = await runIn(box, "fish", `function tlc; end; source ./script; complete -C '${typed}'`);
    assertEquals(stderr, "");
    const [first] = stdout.split(/[\t\n]/);
    return first ? typed.replace(/\S+$/, first) : typed;
  },
};

for (const [shell, complete] of Object.entries(COMPLETERS)) {
  Deno.test(`${shell} completes commands, subcommands and flags`, async () => {
    using box = new Sandbox();
    box.write("script", (await box.tlc(["completions", shell])).stdout);
    const completed = {};
    for (const typed of Object.keys(COMPLETED)) completed[typed] = await complete(box, typed);
    assertEquals(completed, COMPLETED);
  });
}
