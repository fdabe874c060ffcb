// A tumor's morphology and topography in ICD-O-3.
import { greatest } from "d3-array";
import {
  findMorphologies,
  findTopographies,
  findWrittenMorphologies,
  type StatedMorphology,
  topographyOf,
} from "../../oncology/icdo.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import type { Span, Stated } from "../../text/spans.js";
import type { Diagnosis } from "./diagnosis.js";

/** In characters: how far around a tumor's wording its subtype or its code may stand. */
const [BEFORE, AFTER] = [40, 80];
/** Bounds the work on a long text. */
const MOST_MENTIONS = 12;
const EXACTNESS: StatedMorphology["form"][] = ["type", "refined", "code"];

/** A written code counts first, and then the most exact wording. `Mammakarzinom` alone gives no morphology. */
export function icdoOf(
  { letter, target, isOnly }: Diagnosis,
  named: Span,
): Record<"morphology" | "topography", Stated | undefined> {
  const { text } = letter.reading;
  const code = fullestCode(target.coding);
  const near = target.mentions.slice(0, MOST_MENTIONS).flatMap(({ start, end, head, sentence, status }) => {
    const from = Math.max(sentence.start, start - BEFORE);
    const words = status === "affirmed" ? text.slice(from, Math.min(sentence.end, end + AFTER)) : "";
    return findMorphologies(words, [code])
      .map((found) => ({ ...found, start: from + found.start, end: from + found.end }))
      .filter((found) =>
        found.form === "code" ? found.start > start : found.start < head.end && found.end > head.start,
      );
  });
  const written = isOnly ? findWrittenMorphologies(text) : [];
  // A cancer is not coded by the carcinoma in situ beside it.
  const fitting = [...near, ...written].filter(
    ({ form, value }) => form !== "general" && value.endsWith("/3") === /^C|^D4[5-7]/.test(code),
  );
  const site = topographyOf(code);
  return {
    morphology: greatest(fitting, ({ form }) => EXACTNESS.indexOf(form)),
    topography: (isOnly ? findTopographies(text)[0] : undefined) ?? (site ? { ...named, value: site } : undefined),
  };
}
