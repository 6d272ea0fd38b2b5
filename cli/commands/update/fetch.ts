// Getting the newest version from where this one came.
import { isLoopback } from "../../../core/lib/http.ts";
import { parseObject } from "../../../core/lib/json.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { decodeText, messageOf, sha256 } from "../../../core/lib/text.ts";
import { VERSION } from "../../../core/lib/version.ts";
import { kindOf, readText, writeAtomic } from "../../../platform/os/files.ts";
import { headOf, runGit } from "../../../platform/os/git.ts";
import { download } from "../../../platform/os/http.ts";
import { denoProgram, executable, TARGET } from "../../../platform/os/self.ts";
import { checksumOfFile, withScratch } from "../../../platform/os/setup-files.ts";
import { currentDirectory } from "../../../platform/os/system.ts";
import { CommandError } from "../../kit/command.ts";
import { assetName, CHECKSUMS } from "../../setup/binary.ts";
import { fetchSource } from "../../setup/fetch-source.ts";
import type { Origin } from "../../setup/origin.ts";
import { sourceDigest } from "../../setup/source-digest.ts";

function folderUrl(address: string): URL {
  return new URL(address.endsWith("/") ? address : `${address}/`);
}

/** What an address that the user typed holds. */
export async function originAt(address: string): Promise<Origin> {
  const folder = resolve(currentDirectory(), address);
  if (kindOf(`${folder}/install.ts`)) return { kind: "folder", address: folder };
  if (!/^https?:/.test(address) || address.endsWith(".git")) return { kind: "git", address };
  const hasChecksums = await download(new URL(CHECKSUMS, folderUrl(address))).then(() => true, () => false);
  return { kind: hasChecksums ? "release" : "url", address: folderUrl(address).href };
}

async function releaseChecksum({ address }: Origin): Promise<string> {
  const url = new URL(CHECKSUMS, folderUrl(address));
  // A checksum that came the same open way as the binary would prove nothing.
  if (url.protocol !== "https:" && !isLoopback(url)) {
    throw new CommandError("a release must be fetched over https. Give such an address with --from.");
  }
  const rows = decodeText(await download(url)).split("\n").map((line) => line.trim().split(/\s+\*?/));
  const checksum = rows.find(([, name]) => name === assetName(TARGET))?.[0];
  if (!checksum) throw new CommandError(`that release has no binary for ${TARGET}. Install from source.`);
  return checksum.toLowerCase();
}

async function digestAt({ kind, address }: Origin, downloads: string): Promise<string> {
  if (kind === "folder") return await sourceDigest(address);
  return await withScratch(downloads, async (scratch) => {
    await fetchSource(new URL(address), scratch);
    return await sourceDigest(scratch);
  });
}

/** What is there to update to, in words. Undefined when it is what is running. */
export async function newerAt(origin: Origin, downloads: string): Promise<string | undefined> {
  const { kind, address, branch, commit } = origin;
  if (kind === "release") {
    return await releaseChecksum(origin) === await checksumOfFile(executable()) ? undefined : "another release";
  }
  if (kind === "git") {
    const [newest] = runGit("/", ["ls-remote", "--", address, branch ? `refs/heads/${branch}` : "HEAD"]).split("\t");
    if (!newest) throw new CommandError(`the branch ${branch} is gone. Name another source with --from.`);
    return newest === commit ? undefined : `commit ${newest.slice(0, 12)}`;
  }
  const manifest = kind === "url"
    ? decodeText(await download(new URL("deno.json", address)))
    : readText(`${address}/deno.json`);
  const { version } = parseObject(manifest ?? "") ?? {};
  if (typeof version !== "string") throw new CommandError("tlc's source is no longer there. Name another with --from.");
  if (version !== VERSION) return `version ${version}`;
  return await digestAt(origin, downloads) === origin.digest ? undefined : `changes to version ${version}`;
}

function clone({ address, branch }: Origin, cwd: string, into: string): void {
  try {
    runGit(cwd, ["clone", "--quiet", "--depth", "1", ...branch ? ["--branch", branch] : [], "--", address, into]);
  } catch (error) {
    throw new CommandError(`could not clone it (${messageOf(error)}). Name another source with --from.`);
  }
}

/** Fetches into `scratch`. Returns the command that installs what was fetched, and the origin as it now stands. */
export async function fetchInstaller(origin: Origin, scratch: string): Promise<{ argv: string[]; origin: Origin }> {
  const { kind, address } = origin;
  if (kind === "release") {
    const expected = await releaseChecksum(origin);
    const bytes = await download(new URL(assetName(TARGET), folderUrl(address)));
    if (await sha256(bytes) !== expected) {
      throw new CommandError("the download does not match its checksum. Try again later.");
    }
    writeAtomic(`${scratch}/${assetName(TARGET)}`, bytes, 0o755);
    return { argv: [`${scratch}/${assetName(TARGET)}`, "install"], origin };
  }
  const folder = kind === "folder" ? address : `${scratch}/source`;
  if (kind === "url") await fetchSource(new URL(address), folder);
  if (kind === "git") clone(origin, scratch, folder);
  if (!kindOf(`${folder}/install.ts`)) {
    throw new CommandError("tlc's source is no longer there. Name another with --from.");
  }
  const argv = [denoProgram(), "run", "-A", "--quiet", "--config", `${folder}/deno.json`, `${folder}/install.ts`];
  return { argv, origin: kind === "git" ? { ...origin, commit: headOf(folder) } : origin };
}
