// A headless Chromium, driven over its DevTools protocol.

/** With these it reaches nothing but this machine. */
export const OFFLINE_FLAGS = [
  ...["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
];

const FLAGS = ["--headless", "--disable-gpu", "--no-first-run", "--remote-debugging-port=0", ...OFFLINE_FLAGS];

/** Chromium prints it on stderr, which is read to its end so that the browser never blocks. */
function addressOf(child) {
  return new Promise((resolve, reject) => {
    let printed = "";
    const write = (text) => {
      const address = /(ws:\S+)\s/.exec(printed += text)?.[1];
      if (address) resolve(address);
    };
    const ended = () => reject(new Error(`Chromium did not start: ${printed}`));
    child.stderr.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write })).then(ended, ended);
  });
}

/** One tab. `events` holds every event that it has reported. */
export async function openBrowser(program, box) {
  const args = [...FLAGS, `--user-data-dir=${box.root}/browser`];
  const child = new Deno.Command(program, { args, env: box.env, stdout: "null", stderr: "piped" }).spawn();
  const socket = new WebSocket(await addressOf(child));
  await new Promise((resolve) => socket.onopen = resolve);

  const [waiting, events] = [new Map(), []];
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.method) events.push(message);
    waiting.get(message.id ?? message.method)?.(message);
  };
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
  let id = 0;
  const call = async (method, params, sessionId) => {
    socket.send(JSON.stringify({ id: ++id, method, params, sessionId }));
    const { result, error } = await next(id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  };

  const { targetId } = await call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
  const send = (method, params) => call(method, params, sessionId);
  for (const domain of ["Page", "Network", "Log"]) await send(`${domain}.enable`);
  return {
    events,
    send,
    visit: (url) => Promise.all([next("Page.loadEventFired"), send("Page.navigate", { url })]),
    async emulate(scheme, width, deviceScaleFactor = 1) {
      await send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
      await send("Emulation.setDeviceMetricsOverride", { width, height: 900, deviceScaleFactor, mobile: false });
    },
    /** The top of the page, as a PNG. */
    async screenshot(width, height) {
      const clip = { x: 0, y: 0, width, height, scale: 1 };
      return Uint8Array.fromBase64((await send("Page.captureScreenshot", { clip, captureBeyondViewport: true })).data);
    },
    async evaluate(inPage) {
      const expression = `(${inPage})()`;
      const reply = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
      if (reply.exceptionDetails) throw new Error(reply.result.description);
      return reply.result.value;
    },
    async [Symbol.asyncDispose]() {
      await call("Browser.close");
      await child.status;
    },
  };
}
