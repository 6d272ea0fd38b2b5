import type { Ecosystem } from "../candidate.ts";
import { cargo } from "./cargo.ts";
import { dart } from "./dart.ts";
import { deno } from "./deno.ts";
import { dotnet } from "./dotnet.ts";
import { elixir } from "./elixir.ts";
import { go } from "./go.ts";
import { gradle, maven } from "./jvm.ts";
import { node } from "./node.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { just, make, makeCheck } from "./recipes.ts";
import { ruby } from "./ruby.ts";
import { swift } from "./swift.ts";

/** Earlier entries win. just and make lead because their targets tend to cover every language in a project. */
export const ECOSYSTEMS: readonly Ecosystem[] = [
  just,
  make,
  deno,
  node,
  cargo,
  go,
  maven,
  gradle,
  ruby,
  python,
  php,
  dotnet,
  dart,
  swift,
  elixir,
  makeCheck,
];
