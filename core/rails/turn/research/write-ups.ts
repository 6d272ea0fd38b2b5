// Holds a turn to the claims that it wrote, and to those whose evidence it changed.
import type { Finding } from "../../../checks/findings/index.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { type Claim, claimsIn } from "./claims.ts";
import { holdsClaims, isIn } from "./layout.ts";
import { Sources } from "./support.ts";

export interface Refused {
  file: string;
  figure: string;
}

export interface ClaimReport {
  judged: number;
  faults: Finding[];
  /** For the user: what could not be checked, and refused figures that only lost their citation. */
  unknown: Finding[];
  uncited: Finding[];
  refused: Refused[];
}

/** For a file whose earlier text no snapshot has. It excuses nothing. */
const LOST = { unread: "was not kept" };

/** `all` are the files that git does not ignore, and `refused` comes from the turn's earlier stops. */
export async function checkClaims(
  facts: TurnFacts,
  top: string,
  all: readonly string[],
  refused: readonly Refused[],
): Promise<ClaimReport> {
  const { research, root } = facts;
  const report: ClaimReport = { judged: 0, faults: [], unknown: [], uncited: [], refused: [] };
  const statuses = new Map(facts.changes.map(({ path, status }) => [path, status]));
  const deleted = facts.changes.filter(({ status }) => status === "deleted").map(({ path }) => path);
  const seen = new Set(all);
  const files = all.filter((path) => isIn(top, path));
  const gone = new Set(deleted);
  const now = new Sources(root, top, all.filter((path) => !gone.has(path)), research.read);
  // What a citation led to before the turn counts too.
  const found = [...new Set([...all.filter((path) => statuses.get(path) !== "added"), ...deleted])];
  const texts = new Map<string, string>();
  const then = new Sources(root, top, found, (path) => {
    if (texts.has(path)) return { text: texts.get(path)! };
    return statuses.get(path) === "added" ? undefined : isChanged(path) ? LOST : research.read(path);
  });
  const startedAt = facts.turnStartedAt();
  const isIgnoredAndNew = (path: string): boolean =>
    !seen.has(path) && facts.modifiedAt(`${root}/${path}`)! > startedAt;
  const isChanged = (path: string): boolean => statuses.has(path) || isIgnoredAndNew(path);
  const placesOf = (file: string, { cites }: Claim): string[] =>
    cites.flatMap((cite) => [...now.places(file, cite), ...then.places(file, cite)]);

  const due = files.filter(holdsClaims).flatMap((file) => {
    const content = research.read(file);
    if (content && "unread" in content && isChanged(file)) {
      report.unknown.push({ file, message: `it ${content.unread}` });
    }
    const claims = content && "text" in content ? claimsIn(file, content.text) : [];
    const touched = claims.filter((claim) => isChanged(file) || placesOf(file, claim).some(isChanged));
    return touched.length > 0 ? [{ file, claims: touched }] : [];
  });
  if (due.length === 0) return report;

  // A write-up that is new may be one that was moved.
  const moved = deleted.filter(holdsClaims);
  const documents = await facts.before([...moved, ...due.map(({ file }) => file).filter((file) => statuses.has(file))]);
  const earlier = new Map([...documents].map(([file, text]) => [file, claimsIn(file, text)]));
  for (const { file, claims } of due) if (!isChanged(file)) earlier.set(file, claims);
  const cited = [...earlier].flatMap(([file, claims]) => claims.flatMap((claim) => placesOf(file, claim)));
  const changed = [...new Set(cited)].filter((path) => statuses.has(path));
  for (const [path, text] of await facts.before(changed)) texts.set(path, text);
  const doubtedIn = (file: string): string[] =>
    (earlier.get(file) ?? []).flatMap((claim) => then.doubts(file, claim))
      .filter(({ message }) => !message.endsWith(LOST.unread)).map(({ key, isUnknown }) => `${isUnknown} ${key}`);
  const inMoved = new Set(moved.flatMap(doubtedIn));

  for (const { file, claims } of due) {
    const old = statuses.get(file) === "added" ? inMoved : new Set(doubtedIn(file));
    report.judged += claims.filter(({ cites, flaw }) => cites.length > 0 || flaw).length;
    for (const { line, figure, key, isUnknown, message } of claims.flatMap((claim) => now.doubts(file, claim))) {
      if (old.has(`${isUnknown} ${key}`)) continue;
      (isUnknown ? report.unknown : report.faults).push({ file, line, message });
      if (figure && !isUnknown) report.refused.push({ file, figure });
    }
    const figures = new Set(refused.filter((each) => each.file === file).map(({ figure }) => figure));
    for (const { line, figures: stated } of claims.filter(({ cites }) => cites.length === 0)) {
      const kept = stated.find(({ text }) => figures.has(text));
      if (kept) report.uncited.push({ file, line, message: `${kept.text} was not in the file that it cited` });
    }
  }
  return report;
}
