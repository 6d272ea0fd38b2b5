// Opens the HTML report in a real Chromium. Screenshots of it, light and dark, wide and narrow, go into a given folder.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { configured } from "../../tests/support/agent.ts";
import { openBrowser } from "./chromium.ts";
import { history, line } from "../../tests/core/records/history.ts";
import { append } from "../../tests/core/records/support.ts";

const [program, screenshots] = Deno.args;
const MARKUP = `"><script>document.title="ran"</script><img src=x.png>`;

/** Runs in the page. */
function inspect() {
  const lightness = (colour) => Number(/\d+/.exec(colour)[0]);
  const { color, backgroundColor } = getComputedStyle(document.body);
  const isDrawn = (element) => element.offsetWidth > 0 && element.offsetHeight > 0;
  return {
    text: document.body.innerText,
    planted: document.querySelectorAll("script, img").length,
    scheme: lightness(backgroundColor) > lightness(color) ? "light" : "dark",
    overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    undrawn: [".lane i", ".bar i", ".plot i"].filter((bars) => ![...document.querySelectorAll(bars)].some(isDrawn)),
  };
}

using box = await configured({});
append(box, [...history({ sessions: 60, end: Date.now() })].join(""));
append(box, line(Date.now(), "policy.deny", { permission: "deny", rule: "work-loss", command: `${MARKUP}\x1b[2J` }));
const url = `file://${(await box.tlcJson(["obs", "report", "--html"])).file}`;

await using browser = await openBrowser(program, box);
for (const scheme of ["light", "dark"]) {
  for (const width of [1280, 390]) {
    await browser.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
    await browser.send("Emulation.setDeviceMetricsOverride", {
      width,
      height: 900,
      deviceScaleFactor: 1,
      mobile: false,
    });
    await browser.visit(url);
    const { text, ...page } = await browser.evaluate(inspect);
    assertEquals(page, { planted: 0, scheme, overflows: false, undrawn: [] });
    assertStringIncludes(text, `${MARKUP}\\u001b[2J`);
    assert(!/NaN|undefined|Infinity/.test(text));
    if (screenshots) {
      const { data } = await browser.send("Page.captureScreenshot", { captureBeyondViewport: true });
      Deno.mkdirSync(screenshots, { recursive: true });
      Deno.writeFileSync(`${screenshots}/${scheme}-${width}.png`, Uint8Array.fromBase64(data));
    }
    console.log(`ok  ${scheme}, ${width} pixels wide`);
  }
}

const reported = (name) => browser.events.filter(({ method }) => method === name).map(({ params }) => params);
assertEquals([...new Set(reported("Network.requestWillBeSent").map(({ request }) => request.url))], [url]);
assertEquals(reported("Log.entryAdded"), []);
console.log("ok  it loaded nothing else, and logged no error");
