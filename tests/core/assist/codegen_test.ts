import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { bareMachine, endpoint, says } from "./support.ts";

const SOURCE = 'const password = "hunter2-one";\r\nconst size = 1;\r\n\tconst password = "hunter2-two";\r\n';

function sentFile({ body }) {
  return /<file path="src\/a.ts">\n([^]*?)<\/file>/.exec(body.messages[1].content)[1];
}

Deno.test("a draft is a patch that applies, with what was redacted put back and nothing else touched", async () => {
  using box = await bareMachine({ "src/a.ts": SOURCE });
  await using server = endpoint((request) => {
    const files = [
      { path: "src/a.ts", content: sentFile(request).replace("= 1", "= 2").replaceAll("\r", "") },
      { path: "./src/new file.ts", content: "export {};" },
      { path: "../escape.ts", content: "x" },
    ];
    return says(`\`\`\`json\n${JSON.stringify({ files })}\n\`\`\``);
  });
  const options = { cwd: box.path("src"), env: { CODEGEN_URL: server.url, CODEGEN_MODEL: "cheap" } };
  const { patch, files, dropped, diff } = await box.tlcJson(["codegen", "Double it.", "a.ts", "new file.ts"], options);
  assertEquals([files, dropped], [["src/a.ts", "src/new file.ts"], ["../escape.ts"]]);
  assertFalse((server.requests[0].text + diff).includes("hunter2"));
  assertEquals(await box.git("status", "--porcelain"), "");
  assertStringIncludes((await box.tlc(["codegen", "Double it.", "a.ts"], options)).stdout, "+const size = 2;\n");
  await box.git("apply", patch);
  assertEquals([box.read("src/a.ts"), box.read("src/new file.ts")], [SOURCE.replace("= 1", "= 2"), "export {};\n"]);
});

Deno.test("credentials, binaries and files outside the project are refused before anything is sent", async () => {
  const key = "const key = `-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----`;\n";
  using box = await bareMachine({ ".env": "A=1\n", "key.ts": key, "a.bin": new Uint8Array([0, 200, 1]) });
  await using server = endpoint(() => says("{}"));
  Deno.symlinkSync(".env", box.path("alias.ts"));
  const refusals = {
    ".env": "holds credentials",
    "alias.ts": "holds credentials",
    "key.ts": "holds a private key",
    "a.bin": "is not UTF-8",
    ".git/config": "is not one of the project's files",
    [box.write(`${box.home}/notes.txt`, "x")]: "is not one of the project's files",
  };
  for (const [file, why] of Object.entries(refusals)) {
    const { code, stderr } = await box.tlc(["codegen", "Tidy.", file], { env: { CODEGEN_URL: server.url } });
    assertEquals(code, 1);
    assertStringIncludes(stderr, `${file} ${why}`);
  }
  assertEquals(server.requests, []);
});

Deno.test("a reply that is no usable draft fails, and says why", async () => {
  using box = await bareMachine({ "src/a.ts": SOURCE });
  const file = (content) => says({ files: [{ path: "src/a.ts", content }] });
  const replies = {
    "declined: Too vague": () => says({ declined: "Too vague" }),
    "unstructured: the reply holds no list": () => says("Sure!"),
    "truncated": () => says('{"files": [', { finish_reason: "length" }),
    "changed nothing": (request) => file(sentFile(request)),
    "rewrites a line that was redacted": () => file("const pass = [redacted];\n"),
  };
  await using server = endpoint((request) => replies[request.body.messages[1].content.split("\n")[0]](request));
  for (const why of Object.keys(replies)) {
    const { code, stderr } = await box.tlc(["codegen", why, "src/a.ts"], { env: { CODEGEN_URL: server.url } });
    assertEquals(code, 1);
    assertStringIncludes(stderr, why);
  }
});
