// `deno task demo`: a scripted agent meets the real hooks in a scratch repository. No host, key or network is needed.
import { REPO, runHermetically } from "../../tests/support/hermetic.ts";

// A hermetic run is colourless unless told otherwise.
const colour = Deno.stdout.isTerminal() && !Deno.noColor ? ["--colour"] : [];
const play = [Deno.execPath(), "run", "-A", "--no-check", `${REPO}/_tools/demo/play.ts`, ...colour];
Deno.exit(await runHermetically(play));
