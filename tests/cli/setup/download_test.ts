import { assertEquals, assertRejects } from "@std/assert";
import { download } from "../../../platform/os/http.ts";

const MEGABYTE = new Uint8Array(1024 * 1024);

Deno.test("a download may fill its limit, and one that never ends is cut off there", async () => {
  const endless = () => new ReadableStream({ pull: (stream) => stream.enqueue(MEGABYTE) });
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) => new Response(url.endsWith("/endless") ? endless() : MEGABYTE),
  );
  const fetched = (path) => download(new URL(`http://127.0.0.1:${server.addr.port}/${path}`), { megabytes: 1 });
  assertEquals((await fetched("exact")).length, MEGABYTE.length);
  await assertRejects(() => fetched("endless"), Error, "it is over 1 MB");
});
