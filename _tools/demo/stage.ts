// Sends a scene's calls through the real hook entries, and shows what comes back.
import { Agent } from "../../tests/support/agent.ts";

const WIDTH = 100;
const GUTTER = 8;
const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

function wrap(text) {
  const [indent] = /^ */.exec(text);
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - GUTTER - indent.length - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => indent + line);
}

export class Stage {
  constructor(box, { colour = false, print = console.log }) {
    this.box = box;
    this.colour = colour;
    this.print = print;
  }

  narrate(text) {
    this.print(this.#paint("dim", text));
  }

  user(text) {
    this.print("");
    this.#line("user", "cyan", this.#paint("bold", text));
  }

  /** `expected` is the verdict and the rule, such as `ask work-loss`. Without it, the call must draw no objection. */
  async shell(command, expected) {
    this.#line("agent", "bold", `$ ${command}`);
    this.#verdict(await this.box.shell(command), expected);
  }

  async read(path, expected) {
    this.#line("agent", "bold", `Read ${path}`);
    const payload = this.box.payload("claude", "PreToolUse-read", { tool_input: { file_path: this.box.path(path) } });
    this.#verdict(await this.box.hook("claude", payload), expected);
  }

  /** A prompt that the hooks hear of. */
  async prompt(text) {
    this.user(text);
    await new Agent(this.box).prompt(text);
  }

  edit(path, content) {
    return this.#change(`Edit ${path}: ${content.trim()}`, { [path]: content });
  }

  remove(path) {
    return this.#change(`Delete ${path}`, { [path]: null });
  }

  restore(path, content) {
    return this.#change(`Restore ${path}`, { [path]: content });
  }

  /** `expected` is the rule that must send the agent back. Without it, the agent must be let go. */
  async finish(reply, expected) {
    this.#line("agent", "bold", `"${reply}"`);
    const { rule, followUp, notice } = await new Agent(this.box).stop();
    if (rule !== expected) throw new Error(`Expected ${expected}, but the stop hook answered: ${followUp ?? notice}`);
    if (followUp) this.#paragraph("  back", "red", followUp);
    if (notice) this.#paragraph("screen", followUp ? "yellow" : "green", notice);
  }

  /** The user runs a command in their own terminal. */
  async tlc(...args) {
    this.user(`$ tlc ${args.join(" ")}`);
    const { code, stdout, stderr } = await this.box.tlc(args);
    if (code !== 0) throw new Error(`tlc ${args.join(" ")} exited with ${code}: ${stderr}`);
    for (const line of this.#shorten(stdout).trimEnd().split("\n")) this.#line("", "dim", line);
  }

  #verdict({ code, stderr, verdict, rule, reason }, expected = "no objection") {
    if (code !== 0) throw new Error(`The hook exited with ${code}: ${stderr}`);
    const actual = verdict ? `${verdict} ${rule}` : "no objection";
    if (actual !== expected) throw new Error(`Expected ${expected}, but the hook answered ${actual}. ${reason ?? ""}`);
    if (!verdict) return this.#line("  ok", "green", this.#paint("dim", actual));
    this.#paragraph(`  ${verdict}`, verdict === "deny" ? "red" : "yellow", reason);
  }

  #change(shown, files) {
    this.#line("agent", "bold", shown);
    return new Agent(this.box).edits(files);
  }

  #paragraph(label, style, text) {
    const [first, ...rest] = this.#shorten(text).split("\n").flatMap(wrap);
    this.#line(label, style, first);
    for (const line of rest) this.#line("", "dim", line);
  }

  #shorten(text) {
    return text.replaceAll(Deno.execPath(), "deno").replaceAll(this.box.home, "~").replaceAll(this.box.root, "");
  }

  #line(label, style, text) {
    this.print(this.#paint(style, label.padEnd(GUTTER)) + text);
  }

  #paint(style, text) {
    return this.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  }
}
