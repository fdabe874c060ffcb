import { group } from "d3-array";
import { Hono } from "hono";
import { patternFromMark } from "../../documents/patient-marking.js";
import { patientFinder } from "../../documents/patient-pattern.js";
import { contradictions } from "../../documents/person.js";
import { exactly } from "../../files/json-shape.js";
import { pathOf, readingOf } from "../../store/documents.js";
import { type Assignment, previewPatterns, savePatterns, storedPatterns } from "../../store/letter-patients.js";
import { type Marking, MOST_IN_BULK, type PatternPreview, type Patterns } from "../api.js";
import { jsonBody, query, refuse, text } from "../requests.js";
import type { Workplace } from "../workplace.js";
import { caseOf } from "./cases.js";

/** One rule from a marked number has some thousand characters. */
const RULES = text(200_000);
const readBody = jsonBody<Patterns>(exactly({ patientInPath: RULES, patientInText: RULES }));
const readNumber = query<{ number: string }>(exactly({ number: { ...text(200), pattern: "\\S" } }));

const MOST_PLACES = 10;
const AROUND = 30;
const SETTINGS = { path: "patientInPath", text: "patientInText" } as const;

export function patternRoutes({ store, options }: Workplace): Hono {
  const readPatterns: typeof readBody = async (context) => {
    const patterns = await readBody(context);
    try {
      patientFinder(patterns);
    } catch {
      throw refuse(400, "Diese Regel ist ungültig. Bitte markieren Sie die Nummer erneut.");
    }
    return patterns;
  };
  return new Hono()
    .get("/patterns", (context) => context.json(storedPatterns(store)))
    .post("/patterns/preview", async (context) =>
      context.json(summarise(previewPatterns(store, await readPatterns(context)))),
    )
    .post("/patterns", async (context) => {
      savePatterns(store, await readPatterns(context));
      // They take the place of those that the server was started with.
      Object.assign(options, { patientInPath: undefined, patientInText: undefined });
      return context.json(storedPatterns(store));
    })
    .get("/cases/:id{[0-9]+}/markings", (context) => {
      const [[{ document, run }], { number }, stored] = [
        caseOf(store, context),
        readNumber(context),
        storedPatterns(store),
      ];
      return context.json([
        ...markingsIn("path", pathOf(store, document), number, stored),
        ...markingsIn("text", readingOf(store, document, run)?.text ?? "", number, stored),
      ]);
    });
}

function markingsIn(where: Marking["where"], whole: string, number: string, stored: Patterns): Marking[] {
  const [setting, markings] = [SETTINGS[where], new Map<string, Marking>()];
  const rules = stored[setting].split("\n").filter(Boolean);
  let start = whole.indexOf(number);
  for (let tried = 0; start >= 0 && tried < MOST_PLACES; tried++, start = whole.indexOf(number, start + 1)) {
    const end = start + number.length;
    const rule = /\d/.test(whole.charAt(start - 1) + whole.charAt(end))
      ? null
      : patternFromMark(where, whole, { start, end });
    if (rule === null || rules.includes(rule) || markings.has(rule)) continue;
    markings.set(rule, {
      where,
      before: whole.slice(Math.max(0, start - AROUND), start).replace(/^upload:\/|.*\n/s, ""),
      after: whole.slice(end, end + AROUND).replace(/\n.*/s, ""),
      patterns: { ...stored, [setting]: [...rules, rule].join("\n") },
    });
  }
  return [...markings.values()];
}

function summarise(all: Assignment[]): PatternPreview {
  const [changed, kept] = [all.filter(({ before, after }) => before !== after), all.filter(({ isKept }) => isKept)];
  const gained = new Set(changed.map(({ after }) => after));
  const isMixed = (letters: Assignment[]): boolean => {
    const people = letters.flatMap(({ person }) => person ?? []);
    const [first] = people.filter(({ birthDate, surname }) => birthDate ?? surname);
    return first !== undefined && people.some((other) => contradictions(first, other).length > 0);
  };
  const mixed = [...group(all, ({ after }) => after)].flatMap(([number, letters]) =>
    number && gained.has(number) && isMixed(letters) ? number : [],
  );
  const isOfMixed = ({ after }: Assignment): number => Number(mixed.includes(after ?? ""));
  return {
    rows: [...changed.sort((a, b) => isOfMixed(b) - isOfMixed(a)), ...kept].slice(0, MOST_IN_BULK),
    ...{ changed: changed.length, kept: kept.length, without: all.filter(({ after }) => after === null).length, mixed },
  };
}
