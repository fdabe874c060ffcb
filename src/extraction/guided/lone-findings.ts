import { byKey, DETAILS } from "../../fields/values.js";
import { codeWording } from "../../oncology/code-wording.js";
import { areCompatible } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import { overlapsAny } from "../../text/spans.js";
import { weigh } from "../calibration.js";
import { type Proposal, propose, type TumorCandidate } from "../extractor.js";
import { byTumor, opinionOn, type Proposed } from "../settle.js";
import { tumorAt } from "../tumor-at.js";
import { askCodeAndDate, type Inquiry } from "./inquiry.js";
import { confirmTumor } from "./questions.js";

/** One quote may enumerate a tumor that the rules know and another that they do not. */
export function unclaimedParts(text: string, quote: Span, isClaimed: (span: Span) => boolean): Span[] {
  let start = quote.start;
  return text
    .slice(quote.start, quote.end)
    .split(/( und | sowie |; )/)
    .flatMap((part, index) => {
      const span = { start, end: start + part.length };
      start = span.end;
      return index % 2 === 0 && /\p{Lu}/u.test(part) && !isClaimed(span) ? [span] : [];
    });
}

/** The proposals for a wording that only the model listed. None where that turns out to be no tumor of its own. */
export async function askAboutNew(
  inquiry: Inquiry,
  mentions: [Span, ...Span[]],
  earlier: Proposal[],
): Promise<Proposal[]> {
  const { letter, draft, interview } = inquiry;
  const [named] = mentions;
  const label = letter.reading.text.slice(named.start, named.end);
  // The list has no probabilities, so the model is asked how sure it is.
  const { value: isConfirmed, probability } = await confirmTumor(interview, label);
  const isNamed = overlapsAny(mentions);
  const isSetAside = draft.setAside.some(({ evidence }) => isNamed(evidence));
  const candidate: TumorCandidate = { foundBy: "model", named, mentions, alternatives: [], doubts: [], isSetAside };
  const chance = isConfirmed ? (probability ?? 1) : 1 - (probability ?? 1);
  const presence: Proposal = { tumor: candidate, field: "label", value: label, evidence: named, by: "model", chance };
  const opinion = opinionOn({ candidate, rules: {}, model: { label: presence } }, "diagnosis");
  if ((isSetAside && !isConfirmed) || weigh(inquiry.calibration, opinion).say === "noise") return [];

  const coding = { catalog: letter.options.catalog, lexicon: letter.options.lexicon };
  const known = codeWording(label, coding);
  const codes = known ? [known.icd10, ...known.alternatives] : [];
  const answers = await askCodeAndDate(inquiry, candidate, { label, firstDiagnosis: null }, codes);
  // The side and the stage come from the rules, once they are told where the tumor stands.
  const told = tumorAt(letter.reading, named, answers[0].value, coding);
  const details = byKey(["side", ...DETAILS], (key) => told && { ...told.evidence[key], value: told[key] });
  const own = [presence, ...answers, ...propose(candidate, "rules", details)];
  const [found] = byTumor(own);
  return found && byTumor(earlier).some((other) => isAnotherWording(found, other)) ? [] : own;
}

/** The same code, and neither side nor date tells them apart. */
function isAnotherWording(found: Proposed, { rules, model }: Proposed): boolean {
  const [side, otherSide] = [found.rules.side?.value, rules.side?.value];
  const [date, otherDate] = [
    found.model.firstDiagnosis?.value,
    rules.firstDiagnosis?.value ?? model.firstDiagnosis?.value,
  ];
  return (
    [rules, model].some(({ icd10 }) => icd10?.value === found.model.icd10?.value) &&
    (!side || !otherSide || side === otherSide) &&
    (!date || !otherDate || areCompatible(date, otherDate))
  );
}
