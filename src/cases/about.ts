import { readPerson } from "../documents/person.js";
import { cautionsOf } from "../extraction/cautions.js";
import { letterDates } from "../extraction/letter.js";
import type { Outcome } from "../fields/result.js";
import type { Reading } from "../text/reading.js";
import type { About } from "./case.js";

export function aboutLetter(reading: Reading | undefined, outcome: Outcome): About {
  if (!reading) return { person: null, date: null, cautions: [] };
  return { person: readPerson(reading), date: letterDates(reading).letter, cautions: cautionsOf(reading, outcome) };
}
