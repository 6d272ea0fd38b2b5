// A client for an MCP server on stdio.

export async function openServer(box, argv, env) {
  const child = box.spawn(argv, { env });
  const input = child.stdin.getWriter();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const errors = new Response(child.stderr).text();
  const send = (message) =>
    input.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  let [id, unread] = [0, ""];

  async function request(method, params) {
    await send({ id: ++id, method, params });
    for (;;) {
      const { value, done } = await output.read();
      if (done) throw new Error(`The server ended: ${await errors}`);
      const lines = (unread + value).split("\n");
      unread = lines.pop();
      const reply = lines.map((line) => JSON.parse(line)).find((message) => message.id === id && !message.method);
      if (reply?.error) throw new Error(`${method}: ${reply.error.message}`);
      if (reply) return reply.result;
    }
  }

  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "tlc", version: "1" },
  });
  await send({ method: "notifications/initialized" });
  return {
    names: (await request("tools/list")).tools.map(({ name }) => name),
    call: (name, input) => request("tools/call", { name, arguments: input }),
    async [Symbol.asyncDispose]() {
      await input.close();
      await child.status;
      await Promise.all([output.cancel(), errors]);
    },
  };
}
