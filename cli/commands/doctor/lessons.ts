import { addTallies, gradeOf } from "../../../core/context/lessons/credit.ts";
import { ANY_GATE, countOf, type Lesson } from "../../../core/context/lessons/lesson.ts";
import { LessonStores } from "../../../core/context/lessons/stores.ts";
import { type ValidityContext, withheldFor } from "../../../core/context/lessons/validity.ts";
import { counted } from "../../../core/lib/text.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { lessonFiles } from "../../../platform/context/lesson-files.ts";
import { commandSession } from "../../../platform/events/command-session.ts";
import { shortPath } from "../../kit/format.ts";
import type { Check } from "./check.ts";

/** How often a lesson may be put to its gate before never having helped is worth a warning. */
const FAIR_TRIAL = 10;
const MAX_SHOWN = 10;

const WITHHELD = {
  "path-missing": "is withheld: a file that it refers to is gone. Write it again with the new --ref, or remove it.",
  "symbol-missing": "is withheld: a symbol that it refers to is gone. Write it again with the new --ref, or remove it.",
  "expired": "has expired. Run `tlc lessons garden`.",
  "invalid": "is withheld: its dates cannot be read. Write it again with an ISO date.",
  "pending": undefined,
  "enforced": undefined,
};

function complaint(lesson: Lesson, validity: ValidityContext): string | undefined {
  const reason = withheldFor(lesson, validity);
  // A global lesson's refs may well be another repository's.
  if (reason) return lesson.tier === "global" && reason.endsWith("-missing") ? undefined : WITHHELD[reason];
  // Only a gate can grade a lesson.
  const shown = lesson.gate === ANY_GATE || lesson.pinned ? 0 : countOf(lesson.stored.gradeableCount);
  return shown >= FAIR_TRIAL && gradeOf(lesson).grade !== "helped"
    ? `is unproven: its gate could grade it ${shown} times, and it has never helped. Reword it, or remove it.`
    : undefined;
}

export const lessons: Check = ({ machine, project, resolved: { config } }) => {
  if (!config.intelligence.lessons.enabled) return [];
  const warnings: string[] = [];
  const tell = (message: string): void => void warnings.push(message);
  const stores = new LessonStores(commandSession(project, machine, tell), lessonFiles(project, machine, tell));
  const active = stores.read().filter(({ tier, status }) => tier !== "core" && status === "active");
  addTallies(active, stores.usage.read());
  const complaints = active.flatMap((lesson) => {
    const said = complaint(lesson, stores.present);
    return said ? `${excerpt(lesson.id, 80)} ${said}` : [];
  });
  const more = complaints.length - MAX_SHOWN;
  return [{
    label: "lessons",
    text: `${counted(active.length, "active lesson")}; \`tlc lessons\` lists them`,
    warnings: [
      ...warnings,
      ...stores.damaged.map((path) =>
        `${shortPath(path, machine)} is damaged. Mend it, or run \`tlc lessons garden\`.`
      ),
      ...complaints.slice(0, MAX_SHOWN),
      more > 0 ? `and ${more} more.` : undefined,
    ],
  }];
};
