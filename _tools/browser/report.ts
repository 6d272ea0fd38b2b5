// Opens the HTML report in a real Chromium. Screenshots of it, light and dark, wide and narrow, go into a given folder.
import { assert, assertEquals, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { history, line } from "../../tests/core/records/history.ts";
import { append } from "../../tests/core/records/support.ts";
import { configured } from "../../tests/support/agent.ts";
import { openBrowser } from "./chromium.ts";
import { playNight } from "./night.ts";

const [program, screenshots] = Deno.args;
const MARKUP = `"></script><script>document.title="ran"</script><img src=x.png>`;
const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowDown: 40 };
const MAX_SCREENSHOT_HEIGHT = 4200;

/** Runs in the page. */
function inspect() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of layers) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) =>
      ((part / 255 + 0.055) / 1.055) ** 2.4
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const behind = (element) =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  const tones = (element) => [behind(element), [...behind(element), getComputedStyle(element).color]].map(luminance);
  const contrast = (element) => (Math.max(...tones(element)) + 0.05) / (Math.min(...tones(element)) + 0.05);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const written = all("body *").filter((element) =>
    element.checkVisibility() && [...element.childNodes].some((node) => node.nodeValue?.trim())
  );
  const [paper, ink] = tones(document.body);
  return {
    text: document.body.innerText,
    height: document.documentElement.scrollHeight,
    planted: all("script, img").length - 1,
    scheme: paper > ink ? "light" : "dark",
    overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    undrawn: [".lane i", ".bar i", ".plot i"].filter((bars) =>
      !all(bars).some((bar) => bar.offsetWidth * bar.offsetHeight)
    ),
    faint: written.filter((element) => contrast(element) < 4.5).map((element) => element.outerHTML).slice(0, 3),
  };
}

/** Runs in the page, once a reset of the form has had its turn. */
async function shown() {
  await new Promise((resolve) => setTimeout(resolve));
  const count = (section) => document.querySelectorAll(`${section} .list > li:not([hidden])`).length;
  const { name, localName, parentElement } = document.activeElement;
  return {
    needs: count("#needs"),
    sessions: count("#sessions"),
    status: document.querySelector("#sessions [role=status]").textContent,
    focus: name || localName,
    open: parentElement.open === true,
  };
}

using box = await configured({});
await playNight(box);
async function page(name, ...args) {
  return `file://${(await box.tlcJson(["obs", "report", ...args, "--all", "--html", "--out", `${name}.html`])).file}`;
}
const pages = { 1: await page("one", "7f3c") };
append(box, [...history({ sessions: 497, end: Date.now() - 60_000 })].join(""));
append(box, line(Date.now(), "secret.exposed", { command: `${MARKUP}\x1b[2J`, seen: "x".repeat(300) }));
pages[500] = await page("many");

await using browser = await openBrowser(program, box);
for (const [sessions, url] of Object.entries(pages)) {
  for (const scheme of ["light", "dark"]) {
    for (const width of [1280, 390]) {
      await browser.emulate(scheme, width);
      await browser.visit(url);
      await browser.evaluate(() =>
        [...document.querySelectorAll("#sessions details")].slice(0, 2).forEach((each) => each.open = true)
      );
      const { text, height, ...found } = await browser.evaluate(inspect);
      assertEquals(found, { planted: 0, scheme, overflows: false, undrawn: [], faint: [] });
      assertStringIncludes(text, "tlc undo");
      if (sessions > 1) assertStringIncludes(text, `${MARKUP}\\u001b[2J`);
      assert(!/NaN|undefined|Infinity|\bnull\b/.test(text));
      if (screenshots) {
        const picture = await browser.screenshot(width, Math.min(height, MAX_SCREENSHOT_HEIGHT));
        Deno.mkdirSync(screenshots, { recursive: true });
        Deno.writeFileSync(`${screenshots}/${sessions}-${scheme}-${width}.png`, picture);
      }
      console.log(`ok  ${sessions} sessions, ${scheme}, ${width} pixels wide`);
    }
  }
}

/** Each is a key's name, or text to type. */
async function press(...keys) {
  for (const key of keys.flatMap((each) => each in KEY_CODES ? each : [...each])) {
    const text = key === "Enter" ? "\r" : key in KEY_CODES ? undefined : key;
    for (const type of ["keyDown", "keyUp"]) {
      await browser.send("Input.dispatchKeyEvent", { type, key, text, windowsVirtualKeyCode: KEY_CODES[key] });
    }
  }
  return browser.evaluate(shown);
}

await browser.visit(pages[500]);
assertObjectMatch(await press("/"), { focus: "text", needs: 6, sessions: 20 });
assertObjectMatch(await press("EMPTY cart"), { needs: 1, sessions: 1, status: "1 of 500 sessions match." });
assertObjectMatch(await press("Escape"), { sessions: 20, status: "" });
assertObjectMatch(await press("Tab", "ArrowDown", "ArrowDown"), { focus: "project", needs: 1, sessions: 1 });
assertObjectMatch(await press("Tab", "ArrowDown"), { focus: "host", needs: 0, sessions: 0 });
assertObjectMatch(await press("Escape", "Tab", "ArrowDown"), { focus: "has", needs: 6, sessions: 20 });
assert(/^[1-4]?\d\d of 500/.test((await press()).status));
assertObjectMatch(await press("Escape", "/", "billing", "Tab", "Tab", "Tab", "Tab", "Tab"), { focus: "a" });
assertObjectMatch(await press("Enter"), { focus: "summary", open: true });
assertObjectMatch(await press("Enter"), { open: false });
await press("/", "Escape");
await browser.evaluate(() => document.querySelector("#sessions .more button").focus());
assertObjectMatch(await press("Enter"), { sessions: 500, focus: "summary" });
console.log("ok  the filters, the links and the sessions work by keyboard");

await browser.visit(pages[500]);
const { nodes } = await browser.send("Accessibility.getFullAXTree");
const controls = nodes.filter(({ role }) => /^(searchbox|combobox|button|link|DisclosureTriangle)$/.test(role?.value));
assert(controls.length > 20);
assertEquals(controls.filter(({ name }) => !name?.value.trim()), []);
console.log("ok  every control has a name");

await browser.send("Emulation.setScriptExecutionDisabled", { value: true });
await browser.visit(pages[500]);
assertEquals(await browser.evaluate(() => document.querySelectorAll("#sessions .list > li:not([hidden])").length), 500);
console.log("ok  with scripts off, it shows every session");

const reported = (name) => browser.events.filter(({ method }) => method === name).map(({ params }) => params);
const requested = new Set(reported("Network.requestWillBeSent").map(({ request }) => request.url));
assertEquals([...requested], Object.values(pages));
assertEquals(reported("Log.entryAdded"), []);
console.log("ok  it loaded nothing else, and logged no error");
