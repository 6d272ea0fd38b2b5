// `deno task compile [--target <triple> | all]… [--out <folder>] [--releases <url>]`: binaries, with their checksums.
import { parseArgs } from "@std/cli/parse-args";
import { assetName, CHECKSUMS, prepareCompile, TARGETS } from "../../cli/setup/binary.ts";
import { bundle } from "../../cli/setup/bundle.ts";
import { checksumOfFile, withScratch } from "../../platform/os/setup-files.ts";
import { REPO } from "../../tests/support/hermetic.ts";

/** `compiler` is the Deno that compiles, and `flags` and `env` are for it. `prelude` is a module that runs first. */
export async function compile({ targets, out, releases, compiler = Deno.execPath(), flags = [], env = {}, prelude }) {
  Deno.mkdirSync(out, { recursive: true });
  const folder = Deno.realPathSync(out).replaceAll("\\", "/");
  const rows = await withScratch(folder, async (bundles) => {
    await bundle(REPO, bundles);
    const made = [];
    for (const target of targets) {
      const output = `${folder}/${assetName(target)}`;
      const [subcommand, ...rest] = prepareCompile(bundles, output, releases);
      if (prelude) {
        Deno.copyFileSync(prelude, `${bundles}/prelude.mjs`);
        Deno.writeTextFileSync(
          `${bundles}/main.js`,
          `import "./prelude.mjs";\n${Deno.readTextFileSync(`${bundles}/main.js`)}`,
        );
      }
      const args = [subcommand, ...flags, ...target === Deno.build.target ? [] : ["--target", target], ...rest];
      console.error(`Compiling ${assetName(target)}`);
      if (!(await new Deno.Command(compiler, { args, cwd: bundles, env }).spawn().status).success) {
        throw new Error(
          `Could not compile for ${target}. Deno must be able to fetch its base binary, or be given it in DENORT_BIN.`,
        );
      }
      made.push(`${await checksumOfFile(output)}  ${assetName(target)}\n`);
    }
    return made;
  });
  Deno.writeTextFileSync(`${folder}/${CHECKSUMS}`, rows.join(""));
}

if (import.meta.main) {
  const { _: extra, target, out = ".dist", releases, ...unknown } = parseArgs(Deno.args, {
    collect: ["target"],
    string: ["target", "out", "releases"],
  });
  const targets = target.includes("all") ? TARGETS : target.length > 0 ? target : [Deno.build.target];
  if (extra.length + Object.keys(unknown).length > 0 || targets.some((each) => !TARGETS.includes(each))) {
    console.error(
      `Usage: deno task compile [--target <triple>]… [--out <folder>] [--releases <url>]\nTargets: all, ${
        TARGETS.join(", ")
      }`,
    );
    Deno.exit(2);
  }
  await compile({ targets, out, releases }).catch((error) => (console.error(error.message), Deno.exit(1)));
  console.log(`Wrote ${targets.map(assetName).join(", ")} and ${CHECKSUMS} to ${out}`);
}
