import type { DateMention } from "../../german/dates.js";
import type { Letter } from "./letter.js";
import { markedOwner } from "./marked-dates.js";
import type { Owner } from "./owner.js";
import { unmarkedOwner } from "./unmarked-dates.js";

export interface DateTie extends Owner {
  date: DateMention;
}

/** Each date that may be a tumor's, with the mention that it stands with. */
export function tieDates(letter: Letter): DateTie[] {
  return letter.datePlaces.flatMap(({ start, end, value, sentence, at }) => {
    const place = { sentence, at };
    const marked = markedOwner(letter, place);
    const owner = marked === "unmarked" ? unmarkedOwner(letter, place) : marked;
    return owner ? [{ ...owner, date: { start, end, value } }] : [];
  });
}
