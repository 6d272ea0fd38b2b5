import answerFirst from "./rules/answer-first.md" with { type: "text" };
import attribution from "./rules/attribution.md" with { type: "text" };
import codeGraph from "./rules/code-graph.md" with { type: "text" };
import englishIdentifiers from "./rules/english-identifiers.md" with { type: "text" };
import evidence from "./rules/evidence.md" with { type: "text" };
import lessons from "./rules/lessons.md" with { type: "text" };
import loopDiscipline from "./rules/loop-discipline.md" with { type: "text" };
import minimalCode from "./rules/minimal-code.md" with { type: "text" };
import posture from "./rules/posture.md" with { type: "text" };
import productAnalysis from "./rules/product-analysis.md" with { type: "text" };
import replyLanguage from "./rules/reply-language.md" with { type: "text" };
import research from "./rules/research.md" with { type: "text" };
import scope from "./rules/scope.md" with { type: "text" };
import secondOpinion from "./rules/second-opinion.md" with { type: "text" };
import specFirst from "./rules/spec-first.md" with { type: "text" };
import wholeAsk from "./rules/whole-ask.md" with { type: "text" };

/** By name, in the order that the model reads them. */
export const BUILT_IN: Record<string, string> = {
  "whole-ask": wholeAsk,
  evidence,
  "minimal-code": minimalCode,
  "loop-discipline": loopDiscipline,
  lessons,
  scope,
  posture,
  "reply-language": replyLanguage,
  "answer-first": answerFirst,
  attribution,
  "english-identifiers": englishIdentifiers,
  "spec-first": specFirst,
  "second-opinion": secondOpinion,
  "code-graph": codeGraph,
  research,
  "product-analysis": productAnalysis,
};

/** No switch or file changes these. */
export const INVARIANTS = ["whole-ask"];
