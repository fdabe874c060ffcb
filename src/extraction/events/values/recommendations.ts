// What a tumor board has recommended: the treatments that follow its words of advice, unless they are denied.
import { overlapsAny, type Span } from "../../../text/spans.js";
import type { Anchor, StatedValue } from "../anchor.js";
import { assertEvent } from "../assert-event.js";
import type { Occurrence } from "../candidate.js";
import { type Chronicle, termsIn } from "../chronicle.js";
import { findAnchors } from "../find-anchors.js";
import { around, indexIn, within } from "../layout.js";
import { isFirstHand } from "./own-service.js";

const NOT_RECOMMENDED = ["negation", "refusal", "history", "family", "name", "hypothesis"];

export function recommendationsOf(chronicle: Chronicle, occurrence: Occurrence): StatedValue | undefined {
  const passages = adviceOf(chronicle, occurrence);
  const isAdvised = overlapsAny(passages);
  const anchors = (["operation", "radiotherapy", "systemic-therapy"] as const)
    .flatMap((kind) => findAnchors(chronicle, kind))
    .filter((anchor) => isAdvised(anchor) && !NOT_RECOMMENDED.includes(assertEvent(chronicle, anchor).assertion))
    .sort((a, b) => a.start - b.start);
  const codes = [...new Set(anchors.flatMap(codeOf))];
  const [first, last] = [anchors[0], anchors.at(-1)];
  if (first && last && codes.length > 0)
    return {
      start: first.start,
      end: Math.max(first.end, last.end),
      value: codes.sort(),
      isDoubtful: codes.length > 1,
    };
  const [nothing] = passages.flatMap((passage) => termsIn(chronicle, passage, "no-therapy"));
  return nothing && { start: nothing.start, end: nothing.end, value: ["KW"] };
}

function codeOf({ kind, stated, form }: Anchor): string[] {
  if (kind !== "systemic-therapy") return [kind === "operation" ? "OP" : "ST"];
  if (!stated.therapyType || form === "supportive") return [];
  // A type is doubtful where it leaves out the hormones of a mix.
  return [String(stated.therapyType.value), ...(stated.therapyType.isDoubtful ? ["HO"] : [])];
}

/** In a protocol, what stands under its decision. In a letter, the sentence on the board, and the next if that advises. */
function adviceOf(chronicle: Chronicle, occurrence: Occurrence): Span[] {
  const { plans, sentences, termsOf, paragraphs } = chronicle;
  const advises = (span: Span): boolean => termsIn(chronicle, span, "advice", "plan-label").length > 0;
  if (isFirstHand(chronicle, occurrence)) {
    if (plans.length > 0) return plans;
    const advice = termsOf("advice").map((term) => around(sentences, term));
    return advice.length > 0 ? advice : paragraphs.slice(-1);
  }
  return occurrence.flatMap((board) => {
    const at = indexIn(sentences, board);
    const [own = board, next] = [sentences[at], sentences[at + 1]];
    const goesOn =
      next &&
      !next.line?.apart &&
      ((advises(next) && within(chronicle.times, next).length === 0) || chronicle.text[own.end - 1] === ":");
    return [{ start: board.end, end: (goesOn ? next : own).end }];
  });
}
