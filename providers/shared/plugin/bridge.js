// Runs tlc's hook commands for a host that has none of its own. Every rule is on the other side of them.
import { spawn } from "node:child_process";
import process from "node:process";

const ON_WINDOWS = process.platform === "win32";

const UNSCANNED = ", so output is not scanned for secrets";
/** What it means that a hook has failed. */
const COSTS = {
  "tool-before": ", so tool calls are held back",
  "tool-after": UNSCANNED,
  "tool-failure": UNSCANNED,
  stop: ", so this turn was not checked",
};

function end(child) {
  try {
    if (ON_WINDOWS) spawn("taskkill", ["/pid", `${child.pid}`, "/t", "/f"], { stdio: "ignore" }).on("error", () => {});
    else process.kill(-child.pid, "SIGTERM");
  } catch {
    // It has ended already.
  }
}

/** Resolves to the hook's stdout. A process group of its own lets a timeout end all that it started. */
function run({ command, seconds }, input, signal) {
  return new Promise((resolve, reject) => {
    const [shell, ...flags] = ON_WINDOWS ? ["powershell", "-NoProfile", "-Command"] : ["/bin/sh", "-c"];
    const child = spawn(shell, [...flags, command], { detached: !ON_WINDOWS, windowsHide: true });
    const said = { stdout: "", stderr: "" };
    const timer = setTimeout(() => giveUp(`no answer in ${seconds} s`), seconds * 1000);
    const interrupt = () => giveUp("interrupted");
    function settle(failure, advice) {
      clearTimeout(timer);
      signal?.removeEventListener("abort", interrupt);
      if (failure) reject(Object.assign(new Error(failure), { advice }));
      else resolve(said.stdout);
    }
    function giveUp(why) {
      end(child);
      settle(why);
    }
    signal?.addEventListener("abort", interrupt);
    child.on("error", (error) => settle(error.message));
    child.on("close", (code, killedBy) => {
      if (code === 0) return settle();
      // A runtime that cannot start says how to repair it.
      const advice = /^tlc: its (runtime|launcher) .*/m.exec(said.stderr)?.[0];
      settle(`${killedBy ?? `exit code ${code}`} ${said.stderr.slice(0, 200)}`.trim(), advice);
    });
    for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => said[name] += text);
    // A hook that exits early closes the pipe, and an unheard error would end the host.
    child.stdin.on("error", () => {});
    child.stdin.end(input);
  });
}

/** `tell` reaches the user alone. Neither function that comes back ever throws. */
export function connect(hooks, tell) {
  const told = new Set();

  /** The hook's reply, or `{ failed: true }`. */
  async function send(handler, fields, signal) {
    try {
      const stdout = await run(hooks[handler], JSON.stringify({ hook_event_name: handler, ...fields }), signal);
      const reply = JSON.parse(stdout || "{}");
      if (reply.notice) tell(reply.notice);
      return reply;
    } catch (error) {
      if (signal?.aborted) return { failed: true };
      const cost = COSTS[handler];
      const advice = error.advice ??
        `tlc: the ${handler} hook failed (${error.message})${cost ?? ""}. Run \`tlc install\` again.`;
      const message = `${advice} To work without tlc here, delete ${import.meta.filename ?? import.meta.url}.`;
      if (handler === "tool-before" || handler === "stop" || !told.has(message)) tell(message);
      told.add(message);
      return { failed: true };
    }
  }

  /** The reply about a call. One that could not be checked is held back, unless it is `inert`. */
  async function check(fields, inert) {
    const reply = await send("tool-before", fields);
    if (!reply.failed || inert) return reply;
    return {
      verdict: fields.can_ask ? "ask" : "deny",
      reason: "tlc rule=unjudged-call: This call could not be checked, because tlc did not answer. " +
        "Try it once more, then stop and tell the user.",
    };
  }

  return { send, check };
}

function textOf(block) {
  return block.type === "text" ? block.text : block.resource?.text;
}

/** The text in a list of content blocks. */
export function textIn(blocks) {
  return (blocks ?? []).flatMap((block) => textOf(block) ?? []).join("\n");
}

/** The blocks, with this in place of all their text. */
export function withText(blocks, text) {
  return [{ type: "text", text }, ...blocks.filter((block) => textOf(block) === undefined)];
}

/** The promise's value, or undefined if it takes longer. */
export function within(seconds, promise) {
  let timer;
  const late = new Promise((resolve) => timer = setTimeout(resolve, seconds * 1000));
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
