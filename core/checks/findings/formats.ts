import { bun } from "./formats/bun.ts";
import { cargoTest } from "./formats/cargo-test.ts";
import { denoCheck } from "./formats/deno-check.ts";
import { denoFmt } from "./formats/deno-fmt.ts";
import { denoTest } from "./formats/deno-test.ts";
import { eslint } from "./formats/eslint.ts";
import { formatters } from "./formats/formatters.ts";
import { goBuild } from "./formats/go-build.ts";
import { goTest } from "./formats/go-test.ts";
import { jest } from "./formats/jest.ts";
import { mocha } from "./formats/mocha.ts";
import { nodeSpec } from "./formats/node-spec.ts";
import { nodeTap } from "./formats/node-tap.ts";
import { pytest } from "./formats/pytest.ts";
import { rustc } from "./formats/rustc.ts";
import { tsc } from "./formats/tsc.ts";
import { unittest } from "./formats/unittest.ts";
import { vitest } from "./formats/vitest.ts";
import type { Format } from "./types.ts";

/** Findings come in this order. Compilers and linters lead, because their errors often cause the rest. */
export const FORMATS: readonly Format[] = [
  tsc,
  denoCheck,
  goBuild,
  rustc,
  eslint,
  denoFmt,
  formatters,
  nodeTap,
  nodeSpec,
  vitest,
  jest,
  mocha,
  bun,
  denoTest,
  pytest,
  unittest,
  goTest,
  cargoTest,
];
