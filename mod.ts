/**
 * tlc's judgement, for other programs. Whatever is exported here is kept in every later release.
 *
 * @module
 */
export { VERSION } from "./core/lib/version.ts";
export { judgeCommand, judgeEvent, type Judgement, type LoadedPolicy, loadPolicy } from "./hooks/library.ts";
