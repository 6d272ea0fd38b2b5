import { assertEquals } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";

export const STORE = ".tlc/harness/state/lessons.json";

export function switchedOn(lessons = {}) {
  return { intelligence: { lessons: { enabled: true, ...lessons } } };
}

export function withLessons(lessons = {}, config = {}, files = undefined) {
  return configured({ ...switchedOn(lessons), ...config }, files);
}

/** Runs `tlc lessons`, which must succeed, and returns its JSON. */
export async function lessons(box, args, options) {
  const { code, stdout, stderr } = await box.tlc(["lessons", ...args, "--json"], options);
  assertEquals(code, 0, stderr);
  return JSON.parse(stdout);
}

export function seed(box, records, path = STORE) {
  const lessons = records.map((record, index) => ({ id: `manual:${index}`, ...record }));
  box.write(path, { version: 1, lessons });
}

export function stored(box, path = STORE) {
  return JSON.parse(box.read(path)).lessons;
}

/** What a new session is told. */
export async function opening(box, options = {}) {
  return (await new Agent(box, { session: crypto.randomUUID(), ...options }).start()).context ?? "";
}

export function daysAgo(days) {
  return new Date(Date.now() - days * 86_400_000).toISOString();
}
