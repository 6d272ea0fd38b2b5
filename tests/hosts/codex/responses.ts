// OpenAI's Responses API, as far as a scripted model needs it.

function freshId(prefix) {
  return `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
}

/** A string `input` is a call of a free-form tool, such as a patch. */
function itemsFor({ text, tool, input, namespace }) {
  const said = { type: "message", role: "assistant", id: freshId("msg"), content: [{ type: "output_text", text }] };
  const call = { call_id: freshId("call"), name: tool, namespace };
  const called = typeof input === "string"
    ? { type: "custom_tool_call", ...call, input }
    : { type: "function_call", ...call, arguments: JSON.stringify(input) };
  return [...text === undefined ? [] : [said], ...tool ? [called] : []];
}

export const responses = {
  accepts: ({ method, url }) => method === "POST" && new URL(url).pathname === "/v1/responses",

  /** The terminal interface asks for the session's title with tools on offer, and a format for the answer. */
  isConversation: ({ tools, input, text }) =>
    !text?.format && (tools?.length > 0 || input.some((item) => item.tools?.length > 0)),

  respond(turn) {
    const { inputTokens = 100, cachedTokens = 0 } = turn;
    const id = freshId("resp");
    const usage = {
      input_tokens: inputTokens,
      input_tokens_details: { cached_tokens: cachedTokens },
      output_tokens: 10,
      total_tokens: inputTokens + 10,
    };
    const frames = [
      { type: "response.created", response: { id } },
      ...itemsFor(turn).map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
  },

  toolResults: ({ input }) =>
    input.filter(({ type }) => type?.endsWith("_call_output")).map(({ call_id, output }) => ({
      id: call_id,
      text: typeof output === "string" ? output : output.map(({ text }) => text ?? "").join("\n"),
    })),
};
