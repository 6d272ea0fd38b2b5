// What tools make again, and what only looks as if they would: the data that git is told to ignore.
import { basename, isWithin, join, relative } from "../lib/paths.ts";
import type { World } from "../session/world.ts";
import type { Effect, Target } from "../shell/effects.ts";
import { words } from "../shell/options.ts";
import { isCredentialFile } from "./credentials.ts";

const MAX_ENTRIES = 2000;

/** Tools make these again, whether or not the project remembers to ignore them. */
export const REGENERATED =
  /(^|\/)(node_modules|__pycache__|\.(pytest|mypy|ruff)_cache|\.venv|\.tox|\.next|\.turbo|\.DS_Store|Thumbs\.db)(\/|$)|\.(pyc|swp|tsbuildinfo)$/;

const LITTER =
  /^(\.DS_Store|\.localized|\.metadata_never_index|Thumbs\.db|__pycache__|\.(pytest|mypy|ruff)_cache|.*\.pyc)$/;
/** Below the home. Stores that may hold the only copy of something, such as downloaded models, are left out. */
const HOME_CACHES = words(
  `.npm .m2/repository .yarn/berry/cache .pnpm-store .local/share/pnpm/store Library/pnpm/store
   .bun/install/cache .node-gyp .cargo/registry .cargo/git go/pkg/mod .gradle/caches .gradle/daemon .gradle/wrapper/dists
   .nuget/packages .composer/cache .ivy2/cache .ccache .pub-cache .conda/pkgs .terraform.d/plugin-cache .kube/cache
   Library/Developer/Xcode/DerivedData AppData/Local/npm-cache AppData/Local/pip/cache
   AppData/Local/pip/Cache AppData/Local/Yarn/Cache AppData/Local/pnpm/store AppData/Local/uv/cache AppData/Local/go-build
   AppData/Local/node-gyp/Cache AppData/Local/ms-playwright`,
);
/** In the system's folder for caches, by their names in lower case. */
const TOOL_CACHES = words(
  `pip pip-tools pipenv pypoetry uv pdm pre-commit black ruff mypy pylint matplotlib yarn pnpm node node-gyp deno bun
   typescript prisma cypress puppeteer ms-playwright electron electron-builder turbo go-build golangci-lint gopls
   staticcheck goimports ccache sccache mozilla.sccache zig bazel bazelisk composer coursier cocoapods homebrew helm
   org.swift.swiftpm com.apple.dt.xcode fontconfig thumbnails`,
);

export function isInCache(path: string, { places: { home }, env }: World): boolean {
  if (HOME_CACHES.some((cache) => isWithin(join(home, cache), path))) return true;
  return [join(home, ".cache"), join(home, "Library/Caches"), env("XDG_CACHE_HOME")].some((folder) =>
    folder && isWithin(folder, path) && TOOL_CACHES.includes(relative(folder, path).split("/")[0]!.toLowerCase())
  );
}

/** The names that the call's `find` commands look for, if they pick by plain names alone. */
export function namesSought(effects: readonly Effect[]): string[] {
  const args = effects.flatMap((effect) =>
    effect.kind === "run" && /^g?find$/.test(effect.argv[0]!) ? effect.argv : []
  );
  if (args.some((arg) => /^(!|-not|-i?(path|wholename|regex|lname))$/.test(arg))) return [];
  return args.filter((_, index) => /^-i?name$/.test(args[index - 1] ?? ""));
}

/** Whether a delete takes only what a file manager or an interpreter leaves lying about. */
export function isLitter({ given, path, select }: Target, sought: readonly string[]): boolean {
  if (!select) return LITTER.test(basename(path!));
  const picks = (name: string): boolean => select(join(path!, name)) || select(join(path!, `a/${name}`));
  // `-type d` picks only a folder that is there, so a folder's name cannot be tried.
  const isSought = (name: string): boolean => picks(name) || (/cache/.test(name) && !/[…*]/.test(given));
  return sought.every((name) => LITTER.test(name)) && sought.some(isSought) && !picks("any-name");
}

const BUILD_OUTPUT = new Set(words(
  `dist build _build target bin obj vendor deps pods venv env site-packages coverage htmlcov deriveddata generated gen
   storybook-static playwright-report _site .nuxt .output .svelte-kit .angular .astro .vite .gradle .terraform .dart_tool
   .yarn .pnpm-store .nx .idea .vs .tlc .git log logs`,
));
const THROWAWAY = /(^|[._-])(tests?|testing|testdata|e2e|tmp|temp|scratch|fixtures?)([._-]|$)|cache/;
const DATA_FILE =
  /\.(db|sqlite3?|duckdb|mdb|rdb|realm|(db|sqlite3?)-wal|dump|sql|bson|tfstate|ckpt|pth?|safetensors|gguf|onnx|h5|hdf5|keras|pkl|joblib|np[yz]|parquet|csv|xlsx)(\.(gz|zst|bak|backup))?$|^(pg_version|ibdata1|wiredtiger)$/;
const DATA_FOLDER =
  /(^|[._-])(uploads?|attachments|media|storage|data|datasets?|pgdata|db|databases?|volumes|backups?|dumps|checkpoints?|ckpts?|weights|mlruns|wandb|recordings)([._-]|$)/;
const PLACEHOLDER = /^\.(git(keep|ignore)|keep)$|\.(log|pid|lock|tmp)$/;

function isMadeAgain(inProject: string): boolean {
  return REGENERATED.test(inProject) || inProject.includes("storage/framework") ||
    inProject.toLowerCase().split("/").some((name) => BUILD_OUTPUT.has(name) || THROWAWAY.test(name));
}

/** Whether an ignored file is one that no build makes again. Its name and its folders decide. */
export function isIgnoredData(path: string, root: string, world: World): boolean {
  const inProject = relative(root, path);
  const folders = inProject.toLowerCase().split("/");
  const name = folders.pop()!;
  if (world.files.kind(path) !== "file") return false;
  if (isCredentialFile(path, world)) return true;
  if (isMadeAgain(inProject) || PLACEHOLDER.test(name)) return false;
  // `src/data/schema.js` is compiled from the file beside it.
  const isCode = /\.([cm]?[jt]s|map|css|o|class)$/.test(name);
  return DATA_FILE.test(name) || (!isCode && folders.some((folder) => DATA_FOLDER.test(folder)));
}

/** The data at or under an ignored path, among the entries nearest to it. */
export function dataUnder(start: string, root: string, world: World): string[] {
  const { files } = world;
  const queue = [start];
  for (const path of queue) {
    if (queue.length >= MAX_ENTRIES) break;
    if (files.kind(path) !== "directory" || isMadeAgain(relative(root, path))) continue;
    // Deleting a link, or the folder around it, leaves what it leads to.
    if (files.real(path) === path) {
      queue.push(...files.list(path).slice(0, MAX_ENTRIES).map((name) => join(path, name)));
    }
  }
  return queue.filter((path) => isIgnoredData(path, root, world) && files.real(path) === path);
}
