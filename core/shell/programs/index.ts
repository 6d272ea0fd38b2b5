// The programs that the analysis knows. One that is not here is taken to have no effect beyond running.
import type { Call, Program, ProgramTable } from "../call.ts";
import { firstOpenMark, isFetchedCode } from "../marks.ts";
import { ARCHIVES } from "./archives.ts";
import { BUILTINS } from "./builtins.ts";
import { CONTAINERS } from "./containers.ts";
import { DATABASES } from "./databases.ts";
import { FILE_PROGRAMS } from "./files.ts";
import { FINDERS } from "./find.ts";
import { FORGES } from "./forge.ts";
import { GIT_PROGRAMS } from "./git.ts";
import { HARNESS, runsHarness, tlc } from "./harness.ts";
import { INFRASTRUCTURE } from "./infrastructure.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { MACHINE } from "./machine.ts";
import { NETWORK } from "./network.ts";
import { PRINTERS } from "./printers.ts";
import { SEARCHERS } from "./search.ts";
import { withServices } from "./services.ts";
import { runScriptFile, SHELLS } from "./shells.ts";
import { TEXT_PROGRAMS } from "./text.ts";
import { WRAPPERS } from "./wrappers.ts";

const TABLES: readonly ProgramTable[] = [
  BUILTINS,
  FILE_PROGRAMS,
  GIT_PROGRAMS,
  HARNESS,
  PRINTERS,
  SEARCHERS,
  SHELLS,
  TEXT_PROGRAMS,
  WRAPPERS,
  ARCHIVES,
  CONTAINERS,
  DATABASES,
  FINDERS,
  FORGES,
  INFRASTRUCTURE,
  INTERPRETERS,
  MACHINE,
  NETWORK,
];

/** Their arguments are often such words as `push` and `delete`, and they are common enough to spare the look. */
const STAYS_LOCAL =
  /^(git|echo|printf|grep|rg|find|cat|head|tail|wc|sort|ls|cd|sed|xargs|sudo|make|just|go|node|python|bash|sh)$/;

const found = new Map<string, Program | undefined>();

/** A scan, because a command names too few programs to repay building an index. */
function scan(name: string): Program | undefined {
  for (const table of TABLES) {
    for (const names in table) if (names.includes(name) && names.split(" ").includes(name)) return table[names];
  }
  return undefined;
}

function lookUp(name: string): Program | undefined {
  if (!found.has(name)) found.set(name, scan(name));
  return found.get(name);
}

/** A word such as `$SUDO` may be empty or a wrapper, so what follows it is judged as a command. */
const unknownProgram: Program = (call) => call.run(call.args).output;

export function programFor(path: string, call: Call): Program | undefined {
  if (isFetchedCode(path)) return () => void call.runsUnseen(path);
  if (firstOpenMark(call.name) === 0) return unknownProgram;
  if (path.includes("/")) {
    if (call.trace.contents.has(call.locate(path).path ?? "")) return () => runScriptFile(path, call);
    if (runsHarness(path, call)) return tlc;
  }
  // macOS and Windows find a program whatever its case.
  const name = call.name.toLowerCase();
  return STAYS_LOCAL.test(name) ? lookUp(name) : withServices(lookUp(name), path);
}
