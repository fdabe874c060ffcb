import type { VNode } from "preact";
import type { TumorValues } from "../../../fields/values.js";
import { toTypedDate } from "../../../text/typed-date.js";
import type { CaseView } from "../../api.js";
import { nearestDates } from "../case/findings.js";
import { Button } from "../parts/controls.js";

const MOST_OFFERED = 6;

interface OfferProps {
  view: CaseView;
  values: TumorValues;
  onTake(date: TumorValues["firstDiagnosis"], note: TumorValues["dateNote"]): void;
}

/** The letter's own dates, for a tumor that has none. */
export function DateOffers({ view, values, onTake }: OfferProps): VNode {
  const own = view.dates.find(({ isLetterDate }) => isLetterDate);
  const dates = nearestDates(view, values).slice(0, MOST_OFFERED);
  const around = ({ start, end }: { start: number; end: number }): string =>
    `… ${view.letter?.text.slice(Math.max(0, start - 50), end + 50).replace(/\s+/g, " ")} …`;
  return (
    <div class="offers">
      <small class="muted">Datum übernehmen:</small>
      {dates
        .sort((a, b) => a.value.localeCompare(b.value))
        .map(({ value, span }) => (
          <Button key={value} title={span ? around(span) : undefined} onClick={() => onTake(value, null)}>
            {toTypedDate(value)}
          </Button>
        ))}
      {own && (
        <Button onClick={() => onTake(own.value, "estimated")}>Briefdatum {toTypedDate(own.value)} (geschätzt)</Button>
      )}
      <Button onClick={() => onTake(null, "unknown")}>unbekannt</Button>
    </div>
  );
}
