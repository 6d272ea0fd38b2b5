// Where an install came from, which is where its updates come from.
import { attempt } from "../../core/lib/attempt.ts";
import { asObject, asText, parseObject } from "../../core/lib/json.ts";
import { kindOf } from "../../platform/os/files.ts";
import { headOf, runGit } from "../../platform/os/git.ts";
import { pathOf, self } from "../../platform/os/self.ts";
import type { Machine } from "../../platform/os/system.ts";

/** How `tlc update` tells the installer that it starts where that code was fetched from. */
export const ORIGIN_VARIABLE = "TLC_UPDATE_ORIGIN";

export interface Origin {
  /** `url` serves the source as a raw git host does, and `release` serves binaries with their checksums. */
  kind: "url" | "git" | "folder" | "release";
  address: string;
  branch?: string;
  commit?: string;
  /** Of the source that the running build was made from. */
  digest?: string;
}

export function asOrigin(value: unknown): Origin | undefined {
  const { kind, address, branch, commit, digest } = asObject(value);
  const known = (["url", "git", "folder", "release"] as const).find((each) => each === kind);
  return known && typeof address === "string"
    ? { kind: known, address, branch: asText(branch), commit: asText(commit), digest: asText(digest) }
    : undefined;
}

/** A clone follows its remote, so that it can be deleted. Throws if it has none. */
function originOfClone(folder: string): Origin {
  const [remote, ...branch] = runGit(folder, ["rev-parse", "--abbrev-ref", "@{upstream}"]).trim().split("/");
  const address = runGit(folder, ["remote", "get-url", remote!]).trim();
  return { kind: "git", address, branch: branch.join("/"), commit: headOf(folder) };
}

/** Undefined when an installed copy is running, which is still from where it was. */
export function runningOrigin(machine: Machine): Origin | undefined {
  const given = asOrigin(parseObject(machine.env(ORIGIN_VARIABLE) ?? ""));
  const running = self();
  if (given || running.form === "bundle") return given;
  if (running.form === "compiled") return running.releases ? { kind: "release", address: running.releases } : undefined;
  const { root } = running;
  if (root.protocol !== "file:") return { kind: "url", address: root.href };
  const folder = pathOf(root).replace(/\/$/, "");
  return (kindOf(`${folder}/.git`) && attempt(() => originOfClone(folder))) ?? { kind: "folder", address: folder };
}
