import { bareTumor, type Tumor } from "../../fields/tumor.js";
import { DETAILS, pick } from "../../fields/values.js";
import { codeWording } from "../../oncology/code-wording.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import { areCompatible } from "../../text/partial-date.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { overlapsAny } from "../../text/spans.js";
import { type Opinion, weigh } from "../calibration.js";
import { evidenceAt } from "../evidence.js";
import { tumorAt } from "../rules/tumor-at.js";
import { askCodeAndDate, type Case, type Context } from "./cases.js";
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

/** A wording that only the model listed. Null where that turns out to be no tumor of its own. */
export async function askAboutNew(context: Context, mentions: Case["mentions"], earlier: Case[]): Promise<Case | null> {
  const { reading, findings, coding, interview } = context;
  const label = reading.text.slice(mentions[0].start, mentions[0].end);
  // The list has no probabilities, so the model is asked how sure it is.
  const { value: isConfirmed, probability } = await confirmTumor(interview, label);
  const isNamed = overlapsAny(mentions);
  const isSetAside = findings.setAside.some(({ evidence }) => isNamed(evidence));
  const presence: Opinion = {
    step: "diagnosis",
    relation: "alone",
    probability: isConfirmed ? (probability ?? 1) : 1 - (probability ?? 1),
    rulesUnsure: !isSetAside,
  };
  if ((isSetAside && !isConfirmed) || weigh(context.calibration, presence).say === "noise") return null;

  const known = codeWording(label, coding);
  const answers = await askCodeAndDate(
    context,
    label,
    mentions,
    known ? [known.icd10, ...known.alternatives] : [],
    null,
  );
  const base = describeNew(reading, mentions[0], answers.code.value, coding);
  const found = { rules: null, base, mentions, presence, context, ...answers };
  return earlier.some((other) => isAnotherWording(found, other)) ? null : found;
}

/** The same code, and neither side nor date tells them apart. */
function isAnotherWording({ base, date }: Case, other: Case): boolean {
  const [ours, theirs] = [date?.value?.value, other.rules?.firstDiagnosis ?? other.date?.value?.value];
  return (
    (base.icd10 === other.base.icd10 || base.icd10 === other.code.value) &&
    (!base.side || !other.base.side || base.side === other.base.side) &&
    (!ours || !theirs || areCompatible(ours, theirs))
  );
}

/** The side and the stage come from the rules, once they are told where it stands. */
function describeNew(reading: Reading, span: Span, icd10: string, options: CodingOptions): Tumor {
  const diagnosis = evidenceAt(reading, span);
  const bare = bareTumor(diagnosis.text, icd10);
  const told = tumorAt(reading, span, icd10, options) ?? bare;
  return { ...bare, ...pick(told, ["side", ...DETAILS]), evidence: { ...told.evidence, diagnosis, date: null } };
}
