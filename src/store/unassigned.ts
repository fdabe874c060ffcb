// Letters that may be about a patient who is to be forgotten, though they have not been given to that patient.
import type { About } from "../cases/case.js";
import type { Identity } from "../cases/right-patient.js";
import { contradictions, type Person, readPerson } from "../documents/person.js";
import { TumordokuError } from "../errors.js";
import { decodeSnippet, decodeText } from "../files/decode.js";
import type { Reading } from "../text/reading.js";
import { plainReading } from "../text/sections.js";
import { fold } from "../text/spelling.js";
import { contentOf } from "./documents.js";
import { masterRowOf } from "./imports.js";
import { findPatient, identifyOldLetters, patientRule } from "./letter-patients.js";
import { identityIn } from "./patients.js";
import { holdsNumber, type StoredDocument } from "./removal.js";
import type { Store } from "./store.js";

export interface Unassigned {
  /** They state the patient's number, or the name and the date of birth. */
  sure: StoredDocument[];
  doubtful: { document: StoredDocument; cause: string }[];
}

/** A shorter number stands in any text by chance. */
const TELLING_LENGTH = 4;

export function findUnassigned(store: Store, all: StoredDocument[], numbers: string[]): Unassigned {
  identifyOldLetters(store);
  const [rule, found]: [ReturnType<typeof patientRule>, Unassigned] = [patientRule(store), { sure: [], doubtful: [] }];
  const stored = new Map(
    store
      .all<{ id: number; about: string }>("SELECT id, about FROM documents WHERE about NOT NULL")
      .map(({ id, about }) => [id, (JSON.parse(about) as About).person]),
  );
  const own = all.filter(({ owner }) => owner !== null && numbers.includes(owner));
  const masters = numbers.flatMap((number) => masterRowOf(store, number) ?? []).map(identityIn);
  // A letter that was given to the patient by mistake must not draw another person's letters with it.
  const stated = own.flatMap(({ id }) => stored.get(id) ?? []);
  const people: Identity[] = [...masters, ...stated];
  const certain =
    masters.length > 0
      ? masters
      : stated.filter((one) => stated.every((other) => contradictions(one, other).length === 0));
  const isAmong = (person: Person | null | undefined, some: Identity[]): boolean =>
    some.some(
      (one) =>
        person?.surname && person.birthDate && one.surname && one.birthDate && contradictions(person, one).length === 0,
    );
  const names = people.flatMap(({ surname, firstNames }) =>
    surname && firstNames ? [[fold(surname), fold(firstNames).split(" ")[0] ?? ""]] : [],
  );
  const [sources, waiting] = [
    new Set(own.map(({ sourceId }) => sourceId)),
    new Set(store.column<number>("SELECT document_id FROM queue")),
  ];

  for (const document of all) {
    const { id, owner, path, sourceId, format } = document;
    if (owner !== null) {
      if (!numbers.includes(owner) && isAmong(stored.get(id), people))
        found.doubtful.push({ document, cause: "has the same name and date of birth, under another number" });
      continue;
    }
    const reading = readingIn(store, document);
    const person = stored.get(id) ?? (reading && readPerson(reading));
    const number = waiting.has(id) && findPatient(rule, path, reading, person?.numbers ?? []);
    const whole = `${path}\n${reading?.text ?? ""}`;
    const words = names.length > 0 ? new Set(fold(whole).split(/[^\p{L}]+/u)) : undefined;
    const isOthers = person && people.length > 0 && people.every((one) => contradictions(person, one).length > 0);
    const cause =
      (numbers.some(
        (one) => (one.length >= TELLING_LENGTH || person?.numbers.includes(one)) && holdsNumber(whole, one),
      ) &&
        "holds the number") ||
      (names.some((name) => name.every((part) => part.split(/[^\p{L}]+/u).every((word) => words?.has(word)))) &&
        "holds the name") ||
      (sources.has(sourceId) && !isOthers && "is another content of one of the patient's files") ||
      (waiting.has(id) && !reading && format !== null && "has not been read yet");
    const isSeveral = (person?.numbers.length ?? 0) > 1;
    if (!isSeveral && ((number && numbers.includes(number)) || isAmong(person, certain))) found.sure.push(document);
    else if (cause) found.doubtful.push({ document, cause });
  }
  return found;
}

/** Without pages. A waiting PDF or Word file has none yet. */
function readingIn(store: Store, { id, contentId, format }: StoredDocument): Reading | undefined {
  let text = store.value<string>("SELECT text FROM readings WHERE content_id = ? ORDER BY id DESC", contentId);
  try {
    const decode = format === "text" ? decodeText : format === "snippet" ? decodeSnippet : undefined;
    const content = text === undefined && decode && contentOf(store, id);
    if (content)
      text = [decode(content.bytes, ""), ...(content.beside?.texts ?? []).map((cell) => cell.text)].join("\n");
  } catch (error) {
    if (!(error instanceof TumordokuError)) throw error;
  }
  return text === undefined ? undefined : plainReading(text);
}
