// A host in a tmux server of its own, with a user at the keys.
const ROWS = 120;
const POLL_MS = 200;
const GIVE_UP_MS = 40_000;

/** No host says when it has finished drawing, so a screen counts as final once it has stood for this many looks. */
const STILL_LOOKS = 6;

export class Screen {
  #typed;

  constructor(box, model, ui, columns) {
    Object.assign(this, { box, model, ui, columns });
    this.socket = `${box.root}/${crypto.randomUUID().slice(0, 8)}.sock`;
  }

  async [Symbol.asyncDispose]() {
    await this.#tmux(["kill-server"]);
  }

  /** Starts the host in the sandbox's current project. */
  async start() {
    const { argv, env } = this.ui.launch(this.box, this.model.url);
    const size = ["-x", this.columns, "-y", `${ROWS}`];
    const { code, stderr } = await this.#tmux(["new-session", "-d", ...size, ...argv], { ...env, LANG: "C.UTF-8" });
    if (code !== 0) throw new Error(`tmux could not start the host: ${stderr}`);
    await this.until(this.ui.ready);
    await this.settled();
  }

  /** Types a line, to which the model answers with `turns`. */
  async type(line, turns = []) {
    this.model.unplayed.push(...turns);
    this.#typed = line.replace(/^!/, "");
    // A shell escape is a key of its own, and an Enter that comes with the text is taken for part of a paste.
    for (const part of line.split(/(?<=^!)/)) await this.#tmux(["send-keys", "-l", part]);
    await this.until(this.#typed);
    await this.settled();
    await this.press("Enter");
  }

  async press(key) {
    await this.#tmux(["send-keys", key]);
  }

  /** Types a line, and waits for the turn to end. */
  async turn(line, turns) {
    await this.type(line, turns);
    await this.ended();
  }

  ended() {
    return this.settled((text) => this.model.unplayed.length === 0 && !this.ui.busy.test(text));
  }

  until(wanted) {
    return this.#poll((text) => typeof wanted === "string" ? text.includes(wanted) : wanted.test(text));
  }

  settled(holds = () => true) {
    let [last, looks] = ["", 0];
    return this.#poll((text) => {
      [last, looks] = [text, text === last && holds(text) ? looks + 1 : 0];
      return looks >= STILL_LOOKS;
    });
  }

  /** Prints the screen from the line that was last typed. */
  async show(title) {
    const lines = (await this.#text()).split("\n");
    const from = this.#typed ? lines.findLastIndex((line) => /^\S/.test(line) && line.includes(this.#typed)) : 0;
    const text = lines.slice(Math.max(from, 0)).join("\n").replace(/\n{3,}/g, "\n\n").trim();
    console.log(`===== ${title} (${this.columns} columns)\n${text}\n`);
  }

  async #poll(isDone) {
    for (const deadline = Date.now() + GIVE_UP_MS; !isDone(await this.#text());) {
      if (Date.now() > deadline) throw new Error(`The screen never got there:\n${(await this.#text()).trim()}`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async #text() {
    const { code, stdout, stderr } = await this.#tmux(["capture-pane", "-p", "-S", "-"]);
    if (code !== 0) throw new Error(`The host is gone: ${stderr}`);
    return stdout;
  }

  #tmux(args, env) {
    return this.box.run(["tmux", "-u", "-S", this.socket, "-f", "/dev/null", ...args], { env });
  }
}
