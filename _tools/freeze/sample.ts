// A sandbox's home and project as JSON, and back.
import { projectAt } from "../../platform/session/project.ts";
import { REPO } from "../../tests/support/sandbox.ts";

export const FROZEN = `${REPO}/tests/fixtures/compat`;

/** The program itself and what it writes again, locks, and git's templates. */
const LEFT_OUT = /\/(runtime\/(?!tlc-receipt)|\.local|\.cache|skills|\.git\/hooks|config\.schema\.json)|\.lock$/;

/** What differs from one sandbox to the next, with the marks that stand for it. */
function placesOf(box) {
  return [[projectAt(box.project, box).privateDir, "{{private}}"], [box.root, "{{root}}"]];
}

/** An empty folder's path ends in a slash. */
function below(folder) {
  const entries = [...Deno.readDirSync(folder)];
  return entries.length === 0 ? [`${folder}/`] : entries.filter(({ name }) => !LEFT_OUT.test(`${folder}/${name}`))
    .flatMap(({ name, isDirectory }) => isDirectory ? below(`${folder}/${name}`) : `${folder}/${name}`);
}

export function takeSample(box) {
  const marked = (text) => placesOf(box).reduce((rest, [place, mark]) => rest.replaceAll(place, mark), text);
  const contentOf = (path) => {
    const bytes = Deno.readFileSync(path);
    try {
      return marked(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    } catch {
      return { base64: bytes.toBase64() };
    }
  };
  const paths = [box.home, box.project].flatMap(below).sort();
  return Object.fromEntries(paths.map((path) => [marked(path), path.endsWith("/") ? null : contentOf(path)]));
}

export function restoreSample(box, state) {
  const places = placesOf(box);
  const placed = (text) => places.reduce((rest, [place, mark]) => rest.replaceAll(mark, place), text);
  for (const [path, content] of Object.entries(state)) {
    if (content === null) Deno.mkdirSync(placed(path), { recursive: true });
    else box.write(placed(path), content.base64 ? Uint8Array.fromBase64(content.base64) : placed(content));
  }
}
