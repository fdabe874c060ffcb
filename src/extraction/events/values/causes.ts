// Why a therapy ended, and whether the tumor caused a death.
import { has } from "../../../text/tokens.js";
import { type Chronicle, termsIn, tokensIn } from "../chronicle.js";
import { around, indexIn, within } from "../layout.js";
import { type Statement, statement } from "./statement.js";

/** Where a sentence gives several reasons, the first of these counts. */
const REASONS = ["T", "V", "P", "A", "E"];
/** What a word of ending says where no reason is given. */
const UNSAID: Record<string, string> = { completed: "E", "broken-off": "A" };

export function findEndReasons(chronicle: Chronicle): Statement[] {
  const { termsOf, sentences } = chronicle;
  const asPlanned = termsOf("end-cause").flatMap((term) =>
    term.value === "E" ? statement("endReason", term, "E", "as planned") : [],
  );
  const stopped = termsOf("stop").flatMap((stop) => {
    const sentence = around(sentences, stop);
    // After `deshalb`, the reason is in the sentence before.
    const before = termsIn(chronicle, sentence, "therefore").length > 0 && sentences[indexIn(sentences, stop) - 1];
    const own = termsIn(chronicle, sentence, "end-cause");
    const causes = own.length === 0 && before ? termsIn(chronicle, around(sentences, before), "end-cause") : own;
    const mayBe = (reason: string): boolean => stop.value !== "completed" || reason === "E";
    const cause = REASONS.filter(mayBe).flatMap((reason) => causes.filter(({ value }) => value === reason))[0];
    if (cause) return statement("endReason", cause, cause.value, `${stop.value} with a reason`);
    const unsaid = UNSAID[stop.value];
    return unsaid ? statement("endReason", stop, unsaid, `${stop.value} without a reason`) : [];
  });
  return [...stopped, ...asPlanned];
}

export function findCauses(chronicle: Chronicle): Statement[] {
  const { termsOf, sentences, clauses, letter } = chronicle;
  const links = termsOf("death-link").map((link) => {
    const tokens = tokensIn(chronicle, around(link.isWeak ? sentences : clauses, link));
    const isDenied = tokens.some((token) => has(token, "negation", "not", "denial"));
    return statement("tumorRelated", link, isDenied || link.value === "N" ? "N" : link.value, "said outright");
  });
  const causes = termsOf("death-cause").flatMap((cause) => {
    const rest = { start: cause.end, end: around(sentences, cause).end };
    const isTumor =
      within(letter.mentions, rest).length + termsIn(chronicle, rest, "tumor-word", "spread", "status").length > 0;
    if (isTumor) return statement("tumorRelated", { ...rest, start: cause.start }, "J", "a tumor as the cause");
    const disease = tokensIn(chronicle, rest).find((token) => has(token, "disease"));
    return disease
      ? statement(
          "tumorRelated",
          { start: cause.start, end: disease.end, isDoubtful: true },
          "N",
          "a disease as the cause",
        )
      : [];
  });
  return [...links, ...causes];
}
