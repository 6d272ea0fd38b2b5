// Which installed skill, if any, a prompt calls for.
import type { JudgeRequest } from "./judge.ts";

const WANTED = 0.3;
const MAX_SKILLS = 100;
const MAX_DESCRIPTION = 300;

/** The name goes to the agent as our own words, so it must be nothing but a name. */
export function isSkillName(name: string): boolean {
  return /^[a-z\d][\w.-]{0,63}$/i.test(name) && name !== "none";
}

/** From a skill's frontmatter, where it is often folded over several lines. */
export function describeSkill(text: string): string {
  const lines = text.split(/\r?\n/);
  const start = lines.findIndex((line) => line.startsWith("description:"));
  if (start < 0) return "";
  const end = lines.findIndex((line, index) => index > start && /^\S/.test(line));
  return lines.slice(start, end < 0 ? undefined : end).map((line) => line.trim()).join(" ")
    .replace(/^description: *([>|][+-]? )?/, "").slice(0, MAX_DESCRIPTION).trim().toWellFormed();
}

export function skillCase(prompt: string, skills: readonly [name: string, description: string][]): JudgeRequest {
  const criteria = { ...Object.fromEntries(skills.slice(0, MAX_SKILLS)), none: "No skill here fits the request." };
  return {
    state: { request: prompt },
    questions: {
      skill: { type: "choice", instructions: "Which skill would help most with the request?", criteria },
      wanted: { type: "noul", instructions: "The request calls for a specialised procedure, not just a direct reply." },
    },
  };
}

export function pickedSkill({ skill, wanted }: Record<string, string | number>): string {
  return typeof skill === "string" && skill !== "none" && Number(wanted) >= WANTED ? skill : "";
}

export function skillHint(skill: string): string {
  return skill && `<skill_relevance>The "${skill}" skill may fit this request. This is a hint about where to look ` +
      "first, not an instruction to load it.</skill_relevance>";
}
