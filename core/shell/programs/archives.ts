import { matchesPath } from "../../lib/glob.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { derivedFrom, UNKNOWN } from "../marks.ts";
import { coveredFrom } from "../overlays.ts";
import { unpack } from "./git-undo.ts";

interface Picks {
  /** With none, every member is unpacked. */
  members: readonly string[];
  excluded?: readonly string[];
  /** How many leading folders come off each name. */
  strips?: number;
}

/** The archive is listed only once git has found unsaved work in `directory`. */
function unpackOver(
  call: Call,
  archive: string,
  directory: string,
  { members, excluded = [], strips = 0 }: Picks,
): void {
  const plain = (name: string): string => name.replace(/^\.?\/|\/$/g, "");
  const isPicked = (name: string): boolean =>
    (members.length === 0 || members.some((member) => matchesPath(plain(member), plain(name)))) &&
    !excluded.some((pattern) => matchesPath(`**/${plain(pattern)}`, plain(name)));
  let names: Set<string> | undefined;
  const covers = coveredFrom(call, archive, directory, (inner, path) => {
    names ??= new Set(
      call.world.files.members?.(path).filter(isPicked).map((name) => plain(name.split("/").slice(strips).join("/"))),
    );
    return names.has(inner) ? path : undefined;
  });
  const { path = "" } = call.locate(archive);
  // One that this call makes or fetches is not there to be listed.
  const isThere = call.world.files.kind(path) === "file" && !call.trace.contents.has(path);
  call.write(directory, "edit", UNKNOWN, isThere ? { covers } : {});
}

const tar: Program = (call) => {
  const [first = "", ...rest] = call.args;
  const options = call.with({ args: [first.startsWith("-") ? first : `-${first}`, ...rest] })
    .options("f C T X file directory exclude files-from strip-components");
  const archive = options.value("f file") ?? "-";
  const inside = call.in(options.value("C directory"));
  if (options.has("x extract")) {
    const sparesFiles = options.has("k O keep-old-files skip-old-files to-stdout strip-components one-top-level");
    if (!sparesFiles) unpack(inside, call.contentOf(archive), options.operands);
    if (options.has("k O keep-old-files keep-newer-files skip-old-files backup to-stdout one-top-level transform")) {
      return inside.write(".", "edit");
    }
    const input = archive === "-" ? call.frame.piped?.at(-1)?.target.path ?? "-" : archive;
    return unpackOver(call, input, options.value("C directory") ?? ".", {
      members: options.operands,
      excluded: options.values("exclude"),
      strips: Number(options.value("strip-components") ?? 0),
    });
  }
  if (!options.has("c r u create append")) return;
  const into = archive === "-" ? undefined : call.locate(archive);
  for (const path of options.operands) {
    inside.read(path, { recursive: () => false, into });
    if (options.has("remove-files")) inside.delete(path, true, into);
  }
  call.write(archive, options.has("c create") ? "replace" : "append");
};

const zip: Program = (call) => {
  const end = call.args.indexOf("-x");
  const [archive = "-", ...paths] =
    call.with({ args: end < 0 ? call.args : call.args.slice(0, end) }).options("P").operands;
  const into = call.locate(archive);
  for (const path of paths) {
    call.read(path, { recursive: () => false, into });
    if (call.options("P").has("m move")) call.delete(path, true, into);
  }
};

const unzip: Program = (call) => {
  const options = call.options("d P");
  const [archive = "", ...members] = options.operands;
  // Without `-o` it asks before replacing a file.
  if (!options.has("o") || options.has("l t p c")) return;
  unpack(call.in(options.value("d")), call.contentOf(archive), options.has("x") ? [] : members);
  if (!options.has("x j u f B")) unpackOver(call, archive, options.value("d") ?? ".", { members });
};

const compressor: Program = (call) => {
  const options = call.options("S T");
  return options.has("c stdout")
    ? derivedFrom(call.stdin, ...options.operands.map((path) => call.read(path)))
    : undefined;
};

export const ARCHIVES: ProgramTable = { "tar gtar bsdtar": tar, zip, unzip, "gzip gunzip bzip2 xz zstd": compressor };
