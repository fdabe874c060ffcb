import { byKey, DETAILS } from "../../fields/values.js";
import { areCompatible } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import { overlapsAny } from "../../text/spans.js";
import { sayOf } from "../calibration.js";
import type { DraftTumor } from "../draft.js";
import { type Proposal, propose, type TumorCandidate } from "../extractor.js";
import { byTumor, type Proposed, situationOf } from "../settle.js";
import { tumorAt } from "../tumor-at.js";
import { askDate, askSite, type Inquiry } from "./inquiry.js";
import { confirmTumor } from "./questions.js";
import { codesOf, namesNoSite, siteCandidates } from "./sites.js";

/**
 * The wordings that are taken for this tumor without asking. If the model lists its name and, apart from that, a
 * mention without a site, it may have seen two tumors where the rules saw one.
 */
export function claimsOf(text: string, { candidate }: DraftTumor, isListed: (span: Span) => boolean): Span[] {
  const { named, mentions } = candidate;
  if (!isListed(named)) return mentions;
  return [named, ...mentions.filter((span) => !isListed(span) || !namesNoSite(text.slice(span.start, span.end)))];
}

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
  const { value: isConfirmed, probability: chance } = await confirmTumor(interview, label);
  if (!isConfirmed) return [];
  const isNamed = overlapsAny(mentions);
  const isSetAside = draft.setAside.some(({ evidence }) => isNamed(evidence));
  const candidate: TumorCandidate = { foundBy: "model", named, mentions, alternatives: [], doubts: [], isSetAside };
  const presence: Proposal = { tumor: candidate, field: "label", value: label, evidence: named, by: "model", chance };
  const situation = situationOf(letter, { candidate, rules: {}, model: { label: presence } }, "diagnosis");
  if (situation && sayOf(inquiry.calibration, situation) === "noise") return [];

  const coding = { catalog: letter.options.catalog, lexicon: letter.options.lexicon };
  // A wording without a site is most often a known tumor's, so the model can say that.
  const others = namesNoSite(label) ? draft.tumors.flatMap(({ tumor }) => tumor.icd10 ?? []) : [];
  const sites = siteCandidates(letter.reading.text, named, codesOf(label, coding), { also: others });
  const code = await askSite(inquiry, candidate, label, sites);
  const date = await askDate(inquiry, candidate, label, null);
  // The side and the stage come from the rules, once they are told where the tumor stands.
  const told = tumorAt(letter.reading, named, code.value, coding);
  const details = byKey(["side", ...DETAILS], (key) => told && { ...told.evidence[key], value: told[key] });
  const own = [presence, code, ...(date ? [date] : []), ...propose(candidate, "rules", details)];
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
