// A module loaded by URL does not see the deno.json beside it. So this file may import no package, even indirectly.
import manifest from "../../deno.json" with { type: "json" };

const RELAUNCHED = "TLC_RELAUNCHED";

export const IMPORT_MAP = `data:application/json,${encodeURIComponent(JSON.stringify({ imports: manifest.imports }))}`;

function hasImportMap(): boolean {
  try {
    return Boolean(import.meta.resolve("@std/path/posix/normalize") && import.meta.resolve("unbash"));
  } catch {
    return false;
  }
}

/** Runs `main` and exits with its code, first starting the entry again with our import map if that is missing. */
export async function runEntry(entry: string, main: (args: string[]) => Promise<number>): Promise<never> {
  const relaunched = Deno.env.get(RELAUNCHED) !== undefined;
  Deno.env.delete(RELAUNCHED);
  // For a URL, any config that Deno found is that of the project in the working directory.
  if (!entry.endsWith(".ts") || relaunched || (entry.startsWith("file:") && hasImportMap())) {
    Deno.exit(await main(Deno.args));
  }
  const flags = ["run", "-A", "--quiet", "--no-config", "--no-lock", "--import-map", IMPORT_MAP];
  const env = { [RELAUNCHED]: "1", DENO_NO_PACKAGE_JSON: "1" };
  Deno.exit(
    (await new Deno.Command(Deno.execPath(), { args: [...flags, entry, ...Deno.args], env }).spawn().status).code,
  );
}
