// A user's own field: the same kind of record as a declaration, read from a file or entered on the review page.
import { isPartialDate } from "../../text/partial-date.js";
import { fold } from "../../text/spelling.js";

export const OWN_KINDS = ["choice", "number", "date", "quote"] as const;
export const SUBJECTS = ["patient", "tumor"] as const;
/** `unanimous`: letters that differ are a conflict. Otherwise the value changes over time, and one letter counts. */
export const OWN_MERGES = ["unanimous", "earliest", "latest"] as const;

/** A field as a user writes it. */
export interface FieldDefinition {
  key: string;
  question: string;
  /** Default: the key. */
  label?: string;
  /** Default: `choice` with `choices`, and `number` with a `unit`. */
  kind?: (typeof OWN_KINDS)[number];
  choices?: string[];
  unit?: string;
  /** Default: `patient`. */
  of?: (typeof SUBJECTS)[number];
  /** The model reads only the sentences that hold one of these, also as part of a word. Default: the whole text. */
  words?: string[];
  /** Default: `latest` for a quote, and else `unanimous`. */
  merge?: (typeof OWN_MERGES)[number];
}

/** A checked definition, with its defaults filled in. */
export type OwnField = FieldDefinition & Required<Pick<FieldDefinition, "label" | "kind" | "of" | "merge">>;

/** A choice as it is declared, a number in the field's unit, a partial date, or words of the text. */
export type OwnValue = string | number;

/** What is wrong with a definition, and the remedy: for the command line, and for the page. */
export interface Fault {
  english: string;
  german: string;
}

/** What the model answers where the text does not say. */
export const NOT_STATED = "unbekannt";
export const LONGEST_QUOTE = 1000;
const LONGEST = { key: 40, label: 60, question: 300, unit: 20, choices: 60, words: 60 };
const MOST = { choices: 30, words: 100 };
const NAMES = {
  key: "Schlüssel",
  label: "Bezeichnung",
  question: "Frage",
  kind: "Art",
  choices: "Antworten",
  unit: "Einheit",
  of: "Bezug",
  words: "Suchwörter",
  merge: "Mehrere Briefe",
} satisfies Record<keyof FieldDefinition, string>;

const fault = (english: string, german: string): Fault => ({ english, german });
const tidy = (text: string): string => text.normalize("NFC").replace(/\s+/g, " ").trim();
const isText = (value: unknown, longest: number): value is string =>
  typeof value === "string" && /^\P{Cc}+$/u.test(tidy(value)) && tidy(value).length <= longest;

export function isFault(checked: OwnField | Fault): checked is Fault {
  return "english" in checked;
}

/** A property that is null or empty counts as left out, since that is how a table's export writes it. */
export function checkField(entry: unknown): OwnField | Fault {
  if (typeof entry !== "object" || entry === null || Array.isArray(entry)) {
    return fault('is no object. Write it as {"key": …, "question": …, "choices": […]}', "Das ist kein Feld.");
  }
  const isEmpty = (value: unknown): boolean => (value ?? "") === "" || (Array.isArray(value) && value.length === 0);
  const given = Object.fromEntries(Object.entries(entry).filter(([, value]) => !isEmpty(value)));
  const wrong = faultInShape(given);
  if (wrong) return wrong;
  const { key, label = key, question, choices, unit, words, of = "patient", ...rest } = given as FieldDefinition;
  const kind = rest.kind ?? (choices ? "choice" : unit ? "number" : undefined);
  if (!kind) {
    return fault(
      'does not say what it holds. Give it "choices", a "unit", or a "kind": "number", "date" or "quote"',
      "Bitte wählen Sie die Art des Feldes.",
    );
  }
  const field: OwnField = {
    ...{ key, label: tidy(label), question: tidy(question), kind, of },
    merge: rest.merge ?? (kind === "quote" ? "latest" : "unanimous"),
    ...(choices && { choices: choices.map(tidy) }),
    ...(unit && { unit: tidy(unit) }),
    ...(words && { words: words.map(tidy) }),
  };
  return faultInMeaning(field) ?? field;
}

function faultInShape(given: Record<string, unknown>): Fault | undefined {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(NAMES, name));
  if (unknown !== undefined) {
    return fault(
      `has the unknown property ${JSON.stringify(unknown)}. Use only ${Object.keys(NAMES).join(", ")}`,
      "Das Feld hat eine unbekannte Eigenschaft.",
    );
  }
  for (const name of ["label", "question", "key", "unit"] as const) {
    const isNeeded = name === "key" || name === "question";
    if (given[name] === undefined ? !isNeeded : isText(given[name], LONGEST[name])) continue;
    return fault(
      `has no valid "${name}". Give it a plain text of at most ${LONGEST[name]} characters, without control codes`,
      `${NAMES[name]}: Bitte geben Sie einen Text mit höchstens ${LONGEST[name]} Zeichen ein.`,
    );
  }
  for (const name of ["choices", "words"] as const) {
    const list = given[name] ?? [];
    if (Array.isArray(list) && list.length <= MOST[name] && list.every((one) => isText(one, LONGEST[name]))) continue;
    return fault(
      `has no valid "${name}". Give a list of at most ${MOST[name]} texts in quotes, each of 1 to ${LONGEST[name]} characters`,
      `${NAMES[name]}: Es gehen höchstens ${MOST[name]}, mit je höchstens ${LONGEST[name]} Zeichen.`,
    );
  }
  const options = { kind: OWN_KINDS, of: SUBJECTS, merge: OWN_MERGES };
  for (const name of ["kind", "of", "merge"] as const) {
    if (given[name] === undefined || options[name].some((one) => one === given[name])) continue;
    return fault(
      `has no valid "${name}". Choose one of ${options[name].join(", ")}`,
      `${NAMES[name]}: Bitte wählen Sie aus der Liste.`,
    );
  }
  return undefined;
}

function faultInMeaning({ key, kind, choices, unit, words = [] }: OwnField): Fault | undefined {
  if (!/^\p{L}[\p{L}\d_-]*$/u.test(key) || key in Object.prototype) {
    return fault(
      'has a "key" that cannot name a result. Choose another, of a letter and then letters, digits, _ or -',
      "Bitte wählen Sie eine andere Bezeichnung, die mit einem Buchstaben beginnt.",
    );
  }
  if ((choices && kind !== "choice") || (unit && kind !== "number")) {
    return fault(
      `is a ${kind}, which has no "${unit && kind !== "number" ? "unit" : "choices"}". Remove that, or change the "kind"`,
      "Antworten gibt es nur bei einer Auswahl, eine Einheit nur bei einer Zahl.",
    );
  }
  const distinct = new Set(choices?.map((choice) => choice.toLowerCase())).size;
  if (kind === "choice" && (distinct < 2 || distinct !== choices?.length)) {
    return fault(
      'needs at least two "choices", each only once. Give them as in ["ja", "nein"]',
      "Bitte geben Sie mindestens zwei Antworten an, und jede nur einmal.",
    );
  }
  if (words.some((word) => !/[a-z\d]/.test(fold(word)))) {
    return fault(
      'has one of "words" without a letter or digit. Remove it',
      "Jedes Suchwort braucht einen Buchstaben oder eine Ziffer.",
    );
  }
  return undefined;
}

/** The value as the field holds it, or undefined if it is none of this field's. A choice's case does not count. */
export function toOwnValue({ kind, choices = [] }: OwnField, given: unknown): OwnValue | undefined {
  if (typeof given !== "string" && typeof given !== "number") return undefined;
  const text = tidy(String(given));
  if (kind === "choice") return choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  if (kind === "number") {
    // As in a letter, a written `1.250` has a separator of thousands.
    const isGrouped = typeof given === "string" && /^-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/.test(text);
    const plain = isGrouped ? text.replaceAll(".", "") : text;
    return /^-?\d{1,15}(?:[.,]\d+)?$/.test(plain) ? Number(plain.replace(",", ".")) : undefined;
  }
  if (kind === "date") return isPartialDate(text) ? text : undefined;
  return text && text.length <= LONGEST_QUOTE ? text : undefined;
}

/** Whether both can mean the same: a date and a fuller one, or a quote and a longer one. */
export function areAlike({ kind }: Pick<OwnField, "kind">, a: OwnValue, b: OwnValue): boolean {
  const [one, other] = [fold(String(a)), fold(String(b))];
  if (kind === "quote") return one.includes(other) || other.includes(one);
  return kind === "date" ? one.startsWith(other) || other.startsWith(one) : a === b;
}

/** Each value once, in its fullest form, in the order given. */
export function distinctBy<Item>(field: OwnField, items: Item[], read: (item: Item) => OwnValue): Item[] {
  const length = (item: Item): number => String(read(item)).length;
  return items.filter(
    (item, at) =>
      !items.some(
        (other, place) =>
          areAlike(field, read(item), read(other)) &&
          (length(other) > length(item) || (length(other) === length(item) && place < at)),
      ),
  );
}
