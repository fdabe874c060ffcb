import { type DateMention, readDates } from "../text/dates.js";
import { datesOf } from "../text/frame.js";
import { areCompatible, type PartialDate } from "../text/partial-date.js";
import { isLegible, type Reading } from "../text/reading.js";
import { isPlaceholder } from "../text/vague-dates.js";
import { findLabelled, labelPattern } from "./person/labels.js";
import { findNamings, type Naming } from "./person/names.js";
import { findPatientNumbers } from "./person/numbers.js";
import { mayBeSameName } from "./person/same-name.js";
import { statedSex } from "./person/sex.js";
import { anyOf, isOfAnother } from "./person/words.js";

/** Whom a letter is about. A value is null where the letter does not give it, or leaves a doubt. */
export interface Person {
  numbers: string[];
  surname: string | null;
  firstNames: string | null;
  birthDate: PartialDate | null;
  sex: "M" | "W" | null;
}

export type Trait = "name" | "birthDate" | "sex";

/** A message's header counts, except where the letter contradicts it: that may be another patient's letter. */
export function readPerson(reading: Reading): Person {
  const own = personInText(reading);
  if (!reading.header) return own;
  const { person, reference } = reading.header;
  const disputed = contradictions(own, person);
  const { surname, firstNames } = disputed.includes("name") || person.surname === null ? own : person;
  return {
    ...{ numbers: own.numbers.length === 0 && reference !== null ? [reference] : own.numbers, surname, firstNames },
    birthDate: disputed.includes("birthDate") ? own.birthDate : (person.birthDate ?? own.birthDate),
    sex: own.sex ?? person.sex,
  };
}

function personInText(reading: Reading): Person {
  const births = findBirths(reading);
  const namings = findNamings(reading, births).filter((naming) => isLegible(reading, naming));
  const dates = births.filter((birth) => isLegible(reading, birth)).map(({ value }) => value);
  const name = agreed(namings, mayBeSameName, fullness);
  const isOnePerson = name !== undefined || namings.length === 0;
  return {
    numbers: findPatientNumbers(reading).map(({ value }) => value),
    surname: name?.surname ?? null,
    firstNames: name?.firstNames ?? null,
    birthDate: agreed(dates, mayBeSameBirth, ({ length }) => length) ?? null,
    sex: isOnePerson ? statedSex(reading, namings) : null,
  };
}

/** The traits in which both cannot be the same person. What either leaves open contradicts nothing. */
export function contradictions(
  a: Omit<Person, "numbers">,
  b: Omit<Person, "numbers"> & { birthName?: string },
): Trait[] {
  const differs: Record<Trait, boolean> = {
    name: !mayBeSameName(a, b),
    birthDate: a.birthDate !== null && b.birthDate !== null && !mayBeSameBirth(a.birthDate, b.birthDate),
    sex: a.sex !== null && b.sex !== null && a.sex !== b.sex,
  };
  return (["name", "birthDate", "sex"] as const).filter((trait) => differs[trait]);
}

/** The century is left out, since it is a guess where a letter writes the year with two digits. */
function mayBeSameBirth(a: PartialDate, b: PartialDate): boolean {
  return areCompatible(a.slice(2), b.slice(2));
}

function fullness({ surname, firstNames }: Naming): number {
  return Number(surname !== null) + Number(firstNames !== null);
}

/** The fullest of the statements, if none contradicts it. */
function agreed<T>(stated: T[], agree: (a: T, b: T) => boolean, size: (one: T) => number): T | undefined {
  const [fullest] = stated.toSorted((a, b) => size(b) - size(a));
  return fullest !== undefined && stated.every((one) => agree(one, fullest)) ? fullest : undefined;
}

let birthLabel: RegExp | undefined;

function findBirths(reading: Reading): DateMention[] {
  birthLabel ??= labelPattern(anyOf("birth"));
  if (!/geb|\*|jahrgang|jg/i.test(reading.text)) return [];
  const { births } = datesOf(reading);
  const known = new Set(births.map(({ start }) => start));
  // Under a table's header the date has no label before it.
  const inCells = findLabelled(reading.text, birthLabel).flatMap(({ start, end, value, isCertain }) => {
    const birth = isCertain && !known.has(start) && /^\d/.test(value) && readDates(`geb. ${value}`).birth;
    return birth ? [{ start, end, value: birth }] : [];
  });
  return [...births, ...inCells].filter(({ start, value }) => !isPlaceholder(value) && !isOfAnother(reading, start));
}
