// Where the running program is, and in which form.
import { dirname, portable } from "../../core/lib/paths.ts";
import { findProgram } from "./program-path.ts";

export type Self =
  | { form: "source"; root: URL }
  | { form: "bundle"; directory: string }
  | { form: "compiled"; releases?: string };

export const DENO_VERSION: string = Deno.version.deno;

export const TARGET: string = Deno.build.target;

export function pathOf(url: URL): string {
  return portable(decodeURIComponent(url.pathname));
}

/** Deno, or the compiled program itself. */
export function executable(): string {
  return portable(Deno.execPath());
}

export function self(): Self {
  const url = new URL(import.meta.url);
  // The binary's entry sets this.
  const { tlcBinary } = globalThis as { tlcBinary?: { releases?: string } };
  if (tlcBinary) return { form: "compiled", ...tlcBinary };
  return url.pathname.endsWith(".ts")
    ? { form: "source", root: new URL("../..", url) }
    : { form: "bundle", directory: dirname(pathOf(url)) };
}

/** A Deno to build with. A compiled tlc is not one. */
export function denoProgram(): string {
  const found = self().form === "compiled" ? findProgram("deno", "/") : executable();
  if (found === undefined) throw new Error("building from source needs `deno` on PATH");
  return found;
}
