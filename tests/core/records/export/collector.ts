// A mock HTTP server on loopback, which can pass for an OTLP collector.

/** `answer(request, index)` gives a Response, or nothing for success. */
export function mockServer(answer = () => {}) {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    const zipped = http.headers.get("content-encoding") === "gzip";
    const bytes = await new Response(zipped ? http.body.pipeThrough(new DecompressionStream("gzip")) : http.body)
      .bytes();
    const text = new TextDecoder().decode(bytes);
    const json = http.headers.get("content-type") === "application/json" ? JSON.parse(text) : undefined;
    const records = json?.resourceLogs[0].scopeLogs[0].logRecords ?? [];
    const request = {
      path: new URL(http.url).pathname,
      headers: Object.fromEntries(http.headers),
      bytes,
      text,
      json,
      records,
    };
    const response = await mock.answer(request, requests.push(request) - 1) ?? Response.json({});
    request.accepted = response.ok;
    return response;
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  const mock = {
    url,
    answer,
    requests,
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" },
    taken: () => requests.filter(({ accepted }) => accepted).flatMap(({ records }) => records),
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
  return mock;
}

export function attributesOf({ attributes }) {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
}
