import type { WrongDocument } from "../evaluation/mistakes/mistakes.js";
import { formatTable } from "./table.js";

const MOST_SHOWN = 20;

/** Holds no text of a letter. `report` is the file that does. */
export function describeWrongDocuments(wrong: WrongDocument[], report: string | undefined): string {
  const rows = wrong.slice(0, MOST_SHOWN).map((one) => {
    const { id, fullyRight, mistakes, needsReview } = one;
    // Where codes and dates are right, only the details show a difference.
    const side = (key: "expected" | "given"): string =>
      fullyRight ? mistakes.map((mistake) => mistake[key] ?? "-").join(", ") : one[key];
    const kinds = [...new Set(mistakes.map(({ kind }) => kind))].join(", ");
    return [id, side("expected"), side("given"), kinds, needsReview ? "yes" : "no"];
  });
  const more = wrong.length > rows.length ? `${wrong.length - rows.length} more are not listed. ` : "";
  const table = formatTable(["Wrong document", "Label", "Result", "Kind of error", "Flagged"], rows);
  return `${table}\n${more}${report ?? "--errors FILE.html"} shows each with its text.`;
}
