// Stands in for Cursor's server, which runs the model and has the client carry out each call. It plays a script, and
// keeps all that the client sends. The client listens on one request (RunSSE) and speaks through others (BidiAppend).
import { decode, textOf } from "./protobuf.ts";

const FROM_CLIENT = { run: 1, result: 2, control: 5 };
const CONVERSATION_ID = 5;
/** Asks for the rules, skills and session context, as the real server must before it calls the model. */
const REQUEST_CONTEXT = { requestContextArgs: {} };

function frame(flags, message) {
  const bytes = new TextEncoder().encode(JSON.stringify(message));
  const framed = new Uint8Array(5 + bytes.length);
  framed[0] = flags;
  new DataView(framed.buffer).setUint32(1, bytes.length);
  framed.set(bytes, 5);
  return framed;
}

function bodyOf(http) {
  const zipped = http.headers.get("content-encoding") === "gzip";
  return new Response(zipped ? http.body.pipeThrough(new DecompressionStream("gzip")) : http.body).bytes();
}

/** One user turn. `inbox` gives the client's messages in order. */
async function* playTurn(inbox, { unplayed, requests }) {
  const request = { prompt: "", context: "", results: [] };
  requests.push(request);
  let id = 0;
  async function* carryOut(call) {
    yield { execServerMessage: { id: ++id, execId: `call-${id}`, ...call } };
    let text = "";
    for (;;) {
      const { [FROM_CLIENT.result]: result, [FROM_CLIENT.control]: control } = await inbox();
      const { 1: closed, 2: thrown } = decode(control);
      text += textOf(result ?? thrown);
      if (closed && decode(closed)[1] === id) return text;
    }
  }
  const run = (await inbox())[FROM_CLIENT.run];
  const conversationId = textOf(decode(run)[CONVERSATION_ID]);
  request.prompt = textOf(run);
  // The server is sent each skill's whole file, whose markers would read as a message from tlc.
  request.context = (yield* carryOut(REQUEST_CONTEXT)).replace(/<!-- tlc:.*?-->/g, "");
  while (unplayed[0]?.call) {
    request.results.push({ id: crypto.randomUUID(), text: yield* carryOut(unplayed.shift().call(conversationId)) });
  }
  yield { interactionUpdate: { textDelta: { text: unplayed.shift()?.text ?? "Done." } } };
  yield { interactionUpdate: { turnEnded: {} } };
}

/** `script` holds the `unplayed` turns, and takes the `requests`. */
export function startServer(script) {
  const inboxes = new Map();
  /** Appends may overtake each other, so each has a place by its number. */
  const place = (requestId, number) => {
    const key = `${requestId} ${number}`;
    if (!inboxes.has(key)) inboxes.set(key, Promise.withResolvers());
    return inboxes.get(key);
  };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    const [method, body] = [new URL(http.url).pathname.split("/").at(-1), await bodyOf(http)];
    if (method === "exchange_user_api_key") return Response.json({ accessToken: "dummy" });
    if (method === "RunSSE") {
      let next = 0;
      const inbox = () => place(JSON.parse(textOf(body.subarray(5))).requestId, next++).promise;
      const frames = async function* () {
        for await (const message of playTurn(inbox, script)) yield frame(0, message);
        // A follow-up comes under the same id, and counts from zero again.
        inboxes.clear();
        yield frame(2, {});
      };
      return new Response(ReadableStream.from(frames()), { headers: { "content-type": "application/connect+json" } });
    }
    if (method === "BidiAppend") {
      const { data, dataBinary, requestId, appendSeqno = 0 } = JSON.parse(textOf(body));
      const bytes = data ? Uint8Array.fromHex(data) : Uint8Array.fromBase64(dataBinary);
      place(requestId.requestId, appendSeqno).resolve(decode(bytes));
    }
    // An empty message answers every other question.
    const type = http.headers.get("content-type");
    return type === "application/proto" ? new Response(null, { headers: { "content-type": type } }) : Response.json({});
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}
