import type { Capability } from "../../../core/config/init/menu.ts";
import { askLine, paint, print } from "../../../platform/os/terminal.ts";

function show(menu: readonly Capability[]): void {
  print(...menu.flatMap(({ key, benefit, cost, on }, index) => [
    `${String(index + 1).padStart(3)}. ${on ? paint("green", "[x]") : "[ ]"} ${paint("bold", key)}: ${benefit}`,
    paint("dim", `         Cost: ${cost}`),
  ]));
}

/** Returns the choices that differ from the menu as it was offered. */
export function askCapabilities(offered: readonly Capability[]): Capability[] {
  const menu = offered.map((capability) => ({ ...capability }));
  print("", "What tlc can do in this project. The floor is always on.", "");
  show(menu);
  for (;;) {
    const words = askLine("\nNumbers to switch, or Enter to go on:").split(/[\s,]+/).filter(Boolean);
    if (words.length === 0) return menu.filter(({ on }, index) => on !== offered[index]!.on);
    for (const word of words) {
      const chosen = menu[Number(word) - 1];
      if (chosen) chosen.on = !chosen.on;
      print(
        chosen ? `  ${chosen.key} is ${chosen.on ? "on" : "off"}` : `  There is no number ${word.replace(/\W/g, "?")}.`,
      );
    }
  }
}
