// `codex app-server`, which speaks JSON-RPC a line at a time.
import { asObject, asText, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { VERSION } from "../../core/lib/version.ts";
import type { SetupPort } from "../shared/wiring.ts";

export type Call = (method: string, params: JsonObject) => Promise<JsonObject>;

export function withAppServer<Value>(
  port: SetupPort,
  program: string,
  work: (call: Call) => Promise<Value>,
): Promise<Value> {
  return port.converse([program, "app-server"], async (send, next) => {
    let sent = 0;
    const call: Call = async (method, params) => {
      const id = ++sent;
      await send(JSON.stringify({ id, method, params }));
      for (;;) {
        const message = parseObject(await next());
        if (message?.id !== id || "method" in message) continue;
        if (!message.error) return asObject(message.result);
        throw new Error(`${method}: ${asText(asObject(message.error).message) ?? "refused"}`);
      }
    };
    await call("initialize", { clientInfo: { name: "tlc", version: VERSION } });
    await send(JSON.stringify({ method: "initialized" }));
    return work(call);
  });
}
