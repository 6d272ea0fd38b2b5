// Makes docs/report.png: the top of the page for a night's work, with its first session open.
import { REPO, Sandbox } from "../../tests/support/sandbox.ts";
import { openBrowser } from "./chromium.ts";
import { playNight } from "./night.ts";

const WIDTH = 1000;

using box = new Sandbox();
await playNight(box);
const { file } = await box.tlcJson(["obs", "report", "--all", "--html"]);
await using browser = await openBrowser(Deno.args[0], box);
await browser.emulate("light", WIDTH, 1.5);
await browser.visit(`file://${file}`);
const height = await browser.evaluate(() => {
  document.querySelector("#sessions details").open = true;
  return document.querySelector("#sessions").getBoundingClientRect().bottom + 20;
});
Deno.writeFileSync(`${REPO}/docs/report.png`, await browser.screenshot(WIDTH, height));
console.log("Wrote docs/report.png");
