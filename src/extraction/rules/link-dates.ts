// Which of the text's dates, if any, is a tumor's first diagnosis.

import type { Reason } from "../../fields/reasons.js";
import { isBenign } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import { rolesOf } from "../../text/cues.js";
import type { DateMention } from "../../text/dates.js";
import { MONTH_NAMES } from "../../text/months.js";
import { areCompatible, type PartialDate } from "../../text/partial-date.js";
import { oncePer } from "../../text/remember.js";
import { partAt } from "../../text/report.js";
import { countWhile, gapTo } from "../../text/spans.js";
import { has, isLowerCase, isMark } from "../../text/tokens.js";
import type { AssertedMention, Letter, TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isOfPatient, tokensAfter, tokensBefore, tokensOutside } from "./neighbours.js";
import { type Option, type Ranked, rank } from "./scorer.js";
import { sideOfDate } from "./second-side.js";
import { clauseAround, type IsOwn, kindsIn, type LinkTarget, linkSigns, nearestOf, neighbourOf } from "./signs.js";

type PlacedDate = DateMention & TokenPosition;
export type DateOption = Option & { date?: PlacedDate };

/** How many dates are weighed for one tumor. */
const NEAREST = 40;
const LATER_STATE = /metasta|resistent|refrakt|progred|rezidiv|RPC/i;

const namedTumors = oncePer(({ mentions }: Letter) => mentions.filter(isNamedTumor));
const isMarked = (date: TokenPosition): boolean =>
  [...tokensBefore(date, 3), ...tokensAfter(date, 1)].some((token) => has(token, "first-diagnosis"));

/** `ED M1 06/2025`. */
const isOfSpread = (date: TokenPosition): boolean =>
  /^ED [cp]?M ?1/.test(
    tokensBefore(date, 4)
      .map(({ text }) => text)
      .join(" ")
      .replace(/^.*(?=ED )/, ""),
  );

/** The dates and "none", the likeliest first. */
export function rankDates(letter: Letter, tumor: LinkTarget): [Ranked<DateOption>, ...Ranked<DateOption>[]] {
  const gap = gapTo(tumor.mentions);
  const distance = (date: PlacedDate): number =>
    date.start === letter.reportDate?.start ? 0 : gap(date) / (isMarked(date) ? 10 : 1);
  // A specimen after treatment or of a relapse is not the first proof.
  const isTreated =
    letter.hasOneCancer && !isBenign(tumor.coding.icd10) && letter.details.tnm.some(({ value }) => /^[yr]/.test(value));
  const isFromHeader = ({ start }: PlacedDate): boolean =>
    start === letter.reportDate?.start && start >= (letter.reading.header?.start ?? Infinity);
  const dates = letter.datePlaces
    .filter(
      (date) =>
        (isOfPatient(date) || isFromHeader(date)) &&
        !isOfSpread(date) &&
        !isBesideDiagnosisColumn(letter.reading.text, date) &&
        !(isTreated && date.start === letter.reportDate?.start) &&
        (!tumor.side || (sideOfDate(date) ?? tumor.side) === tumor.side),
    )
    .map((date) => ({ date, away: distance(date) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, NEAREST)
    .map(({ date }) => date);
  const options = optionsFor(letter, tumor, dates);
  // A table that gives the tumor one date under `Erstdiagnose` leaves nothing to weigh.
  const [tabled, ...others] = options.filter(({ signs }) =>
    signs.includes("in the column of diagnosis, the tumor's row"),
  );
  return rank(letter.scorer, "date", tabled && others.length === 0 ? [tabled] : options, {
    code: fullestCode(tumor.coding),
    side: tumor.side,
  });
}

/** The date that plainly stands with one mention. It tells two tumors of one kind apart, before any is known. */
export function dateBeside(letter: Letter, mention: AssertedMention): PartialDate | null {
  const { datePlaces, contexts } = letter;
  const next = countWhile(datePlaces, ({ start }) => start < mention.start);
  const isNear = ({ sentence }: PlacedDate): boolean =>
    sentence === mention.sentence || contexts.get(sentence)?.previous === mention.sentence;
  const dates = datePlaces
    .slice(Math.max(0, next - 1), next + 2)
    .filter((date) => isNear(date) && date.start !== letter.reportDate?.start);
  const [best] = rank(
    letter.scorer,
    "date",
    optionsFor(letter, { coding: mention.coding, mentions: [mention] }, dates),
    {},
  );
  return best.chance > 0.7 ? best.value : null;
}

function optionsFor(
  letter: Letter,
  { coding, mentions }: LinkTarget,
  dates: PlacedDate[],
): [DateOption, ...DateOption[]] {
  const own = new Set(mentions);
  const isOwn: IsOwn = (mention) => own.has(mention);
  const { text } = letter.reading;
  const linked = dates.flatMap((date) => {
    const mention = nearestOf(mentions, date);
    const nearest = nearestOf(namedTumors(letter), date);
    return mention ? [{ date, mention, isNearest: !nearest || isOwn(nearest) }] : [];
  });
  const events = new Map(dates.map((date) => [date, eventOf(letter, date, isOwn)]));
  const isHistory = mentions[0]?.assertion === "history";
  const isAlone =
    !isHistory &&
    namedTumors(letter)
      .slice(0, NEAREST)
      .every((other) => isOwn(other) || other.assertion === "history" || isBenign(other.coding.icd10));
  const isProven = mentions
    .slice(0, NEAREST)
    .some((mention) =>
      [...tokensBefore(mention), ...tokensAfter(mention)].some((token) => has(token, "biopsy", "proof")),
    );
  const options = linked.map(({ date, mention, isNearest }): DateOption => {
    if (date.start === letter.reportDate?.start)
      return { date, value: date.value, signs: reportSigns(letter, mentions, isOwn) };
    const rivals = linked
      .filter((other) => other.isNearest && other.date.start !== letter.reportDate?.start)
      .map((other) => other.date);
    const isOthers =
      date.sentence !== mention.sentence && nearestOf(namedTumors(letter), date)?.sentence === date.sentence;
    const holds = {
      marked: isMarked(date),
      "the tumor is what another arose from": tokensOutside(mention).before[0]?.text === "aus",
      "it follows a mutation": tokensBefore(date, 3).some(({ text }) => /mutation$/i.test(text)),
      "another tumor is nearer": !isNearest,
      "its sentence names only another tumor": isOthers,
      "it is marked, and its sentence names only this tumor":
        isMarked(date) && isNearest && date.sentence === mention.sentence,
      "an earlier date is the tumor's too": rivals.some(({ value }) => isBefore(value, date.value)),
      "another date is marked": rivals.some((other) => isMarked(other) && !areCompatible(other.value, date.value)),
      "another date says it more precisely": rivals.some(
        ({ value }) => value !== date.value && value.startsWith(date.value),
      ),
      "it says a marked date more precisely": rivals.some(
        (other) => isMarked(other) && other.value !== date.value && date.value.startsWith(other.value),
      ),
      "the tumor was named before": mention !== mentions[0],
      "the wording is of a later state": LATER_STATE.test(text.slice(mention.start, mention.end)),
      "the wording names a treatment": [
        mention.sentence.tokens[mention.at],
        ...tokensAfter(mention, 1).filter(({ glued }) => glued),
      ].some((token) => has(token, "therapy")),
      "the tumor is benign": isBenign(coding.icd10),
      "it is a day": date.value.length === 10,
      "it has two digits": date.end - date.start === 2,
      "in the diagnoses": date.sentence.section?.kind === "diagnosis",
      "in a pathology report": letter.type === "pathology",
      "it is in a participle before the tumor":
        date.sentence === mention.sentence && date.at < mention.at && isAttribute(date, mention),
      "it opens its line": date.at === 0,
    };
    const signs = Object.entries(holds).flatMap(([sign, is]) => (is ? [sign] : []));
    const event = events.get(date);
    const away = (letter.contexts.get(date.sentence)?.index ?? 0) - (letter.contexts.get(mention.sentence)?.index ?? 0);
    const isFirst = !rivals.some((other) => events.get(other) === event && isBefore(other.value, date.value));
    const isAfterTreatment = rivals.some(
      (other) => /therapy|course/.test(events.get(other) ?? "") && isBefore(other.value, date.value),
    );
    const circumstances = [
      away === 0
        ? "in the tumor's sentence"
        : Math.abs(away) > 2
          ? "far from the tumor"
          : away < 0
            ? "shortly before the tumor"
            : "shortly after the tumor",
      `${isNearest ? "no" : "an"}other tumor is nearer`,
      isFirst ? "the first such" : "a later such",
      ...(isAfterTreatment ? ["after a treatment or relapse"] : []),
      ...(mentions.includes(letter.mainTumor as AssertedMention) ? ["it is the first cancer named"] : []),
      ...(isAlone ? ["no other tumor is current"] : []),
      ...(kindsIn(letter, clauseAround(date), isOwn).some((kind) => /other tumor|disease|set aside/.test(kind))
        ? ["its clause names something else"]
        : []),
      ...(isHistory ? ["the tumor is history"] : []),
      ...(isProven ? ["the tumor's sentence tells of its proof"] : []),
    ];
    signs.push(`the date of ${event}`, ...circumstances.map((sign) => `the date of ${event}: ${sign}`));
    return {
      date,
      value: date.isVague || date.isPlaceholder ? null : date.value,
      signs: [...linkSigns(letter, date, mention, isOwn), ...signs, ...columnSigns(text, date, mention)],
    };
  });
  return [
    {
      value: null,
      signs: [
        "none",
        ...(isHistory ? ["none: the tumor is history"] : []),
        ...(isBenign(coding.icd10) ? ["none: the tumor is benign"] : []),
      ],
    },
    ...options,
  ];
}

// biome-ignore format: a word list
const EVENTS = ["its recurrence", "course", "first-diagnosis", "tumor-therapy", "biopsy", "therapy", "endoscopy", "diagnosis", "later-state", "examination", "disease"];

/** What happened on a date, by the most telling word of its clause. */
function eventOf(letter: Letter, date: PlacedDate, isOwn: IsOwn): string {
  const kinds = kindsIn(letter, clauseAround(date), isOwn);
  return (
    EVENTS.find((event) => kinds.includes(event)) ?? (kinds.includes("this tumor") ? "the tumor" : "nothing known")
  );
}

/** `das 2013 erstmals festgestellte Karzinom`, `seit 2016 bekanntes Myom`. */
function isAttribute(date: PlacedDate, mention: AssertedMention): boolean {
  const between = tokensAfter(date, mention.at - date.at - 1);
  return (
    between.every(
      (token) =>
        token.start >= mention.start || (isLowerCase(token) && !has(token, "verb", "link", "therapy", "tumor-therapy")),
    ) && between.some((token) => has(token, "known", "first-diagnosis", "proof"))
  );
}

/** A pathology report dates a tumor that it is the first to prove. */
function reportSigns(letter: Letter, mentions: AssertedMention[], isOwn: IsOwn): string[] {
  const partOf = ({ start }: { start: number }): string => partAt(letter.report, start) ?? "head";
  const signs = mentions.slice(0, NEAREST).flatMap((mention) => {
    const part = partOf(mention) === "request" || partOf(mention) === "head" ? "clinical note" : "finding";
    const own = mention.sentence.tokens.slice(mention.at, mention.at + 1);
    const telling = kindsIn(letter, [...own, ...clauseAround(mention)], isOwn).filter((kind) =>
      /course|recurrence|known|proof|therapy|date|biopsy|diagnosis|later|since/.test(kind),
    );
    return [
      `${part}: ${mention.status}`,
      `${part}: ${mention.assertion}`,
      ...telling.map((kind) => `${part}: its clause has ${kind}`),
    ];
  });
  const note = letter.sentences.filter((sentence) => partOf(sentence) === "request").flatMap(({ tokens }) => tokens);
  const isNoted = signs.includes("clinical note: affirmed");
  return [
    "it is",
    ...signs,
    ...(signs.includes("finding: affirmed") ? [] : ["the finding does not name the tumor"]),
    ...(note.some((token) => has(token, "proof")) ? ["the note tells of a proof"] : []),
    ...(isNoted
      ? kindsIn(letter, note, isOwn)
          .filter((kind) => /biopsy|proof|tumor-therapy|date|stage/.test(kind))
          .map((kind) => `the note names the tumor, and has ${kind}`)
      : []),
  ].map((sign) => `the report's date: ${sign}`);
}

const CELL_BORDER = / {0,30}[|\t][ \t]*| {3,}/;
/** In characters: how far above a row its table's heading may stand. */
const LONGEST_TABLE = 1500;

/** The table's headings, the cells of the date's row, and its column. */
function tableAround(
  text: string,
  date: PlacedDate,
): { headings: string[]; cells: string[]; column: number } | undefined {
  const cellsOf = (row: string): string[] => row.trimStart().split(CELL_BORDER);
  const above = text.slice(Math.max(0, date.start - LONGEST_TABLE), date.start).split("\n");
  const before = above.pop() ?? "";
  const column = cellsOf(before).length - 1;
  if (column < 1) return undefined;
  // Blank lines and the rest of a wrapped cell may stand between the rows. A label, or two plain lines, end the table.
  const lines = above.filter((line) => line.trim() !== "");
  const isPlain = (line = ""): boolean => !CELL_BORDER.test(line.trimStart());
  const top = lines.findLastIndex(
    (line, at) => isPlain(line) && (line.trimEnd().endsWith(":") || isPlain(lines[at - 1])),
  );
  const table = lines.slice(top + 1).map(cellsOf);
  const headings = table.find((cells) => cells.length > column && !/\d{4}|\d\/\d/.test(cells.join()));
  const [rest] = text.slice(date.start, date.start + LONGEST_TABLE).split("\n", 1);
  return headings && { headings, cells: cellsOf(before + rest), column };
}

function namesFirstDiagnosis(heading = ""): boolean {
  return heading.split(/\P{L}+/u).some((word) => rolesOf(word).has("first-diagnosis"));
}

/** Where a row leaves the column `Erstdiagnose` empty, its operation's date does not stand in for it. */
function isBesideDiagnosisColumn(text: string, date: PlacedDate): boolean {
  const table = tableAround(text, date);
  if (!table || isMarked(date) || namesFirstDiagnosis(table.headings[table.column])) return false;
  return table.cells.some(
    (cell, at) => namesFirstDiagnosis(table.headings[at]) && /^(?:[^\p{L}\d]*|unbekannt|k\. ?A\.)$/u.test(cell.trim()),
  );
}

function columnSigns(text: string, date: PlacedDate, mention: AssertedMention): string[] {
  const table = tableAround(text, date);
  if (!table) return [];
  const isOfDiagnosis = namesFirstDiagnosis(table.headings[table.column]);
  const isInRow = !text.slice(Math.min(mention.start, date.start), Math.max(mention.start, date.start)).includes("\n");
  return [
    `in ${isOfDiagnosis ? "the column of diagnosis" : "another column"}, ${isInRow ? "the tumor's" : "another"} row`,
  ];
}

/** What speaks against a date as the tumor's first diagnosis, whoever chose it. */
export function implausibilities(letter: Letter, mentions: AssertedMention[], value: PartialDate): Reason[] {
  const { letter: written, birth } = letter.dates;
  const isOwn: IsOwn = (mention) => mentions.includes(mention);
  const isOfTreatment = (date: PlacedDate): boolean => {
    const nearest = nearestOf(namedTumors(letter), date);
    if (
      !nearest ||
      !isOwn(nearest) ||
      (nearest.sentence !== date.sentence && !letter.contexts.get(date.sentence)?.nested)
    )
      return false;
    const [left, right] = [neighbourOf(letter, date, -1, isOwn), neighbourOf(letter, date, 1, isOwn)];
    const { sentence, at, name, kind } = left.name === left.kind && left.kind !== "nothing" ? left : right;
    const isHistology =
      /^histo/i.test(sentence.tokens[at]?.text ?? "") &&
      !clauseAround(date).some((token) => has(token, "negation", "blank"));
    return name === kind && (isHistology || has(sentence.tokens[at], "tumor-therapy", "for-cancer"));
  };
  const holds: Partial<Record<Reason, boolean>> = {
    "date-after-letter": isBefore(written ?? new Date().toISOString().slice(0, 10), value),
    // Two digits may have been put into the wrong century.
    "date-doubtful": birth === null && value < "1950",
    "date-before-birth": birth !== null && isBefore(value, birth),
    "date-after-treatment": letter.datePlaces.some((date) => isBefore(date.value, value) && isOfTreatment(date)),
  };
  return (Object.keys(holds) as Reason[]).filter((reason) => holds[reason]);
}

function isBefore(a: PartialDate, b: PartialDate): boolean {
  return a < b && !areCompatible(a, b);
}

/** Two dates are each called the tumor's first diagnosis. */
export function isConflict([best, second, ...rest]: Ranked<DateOption>[]): boolean {
  const none = rest.find(({ value }) => value === null)?.chance ?? 1;
  if (!best?.date || !second?.date || areCompatible(best.date.value, second.date.value)) return false;
  if ([best, second].some(({ signs }) => signs.includes("another tumor is nearer"))) return false;
  return isMarked(best.date) && isMarked(second.date) && second.chance > Math.max(0.15, 3 * none);
}

/** A word such as `ED` beside the tumor, with a figure or a month that is no date that can be read. */
export function unreadMarker(letter: Letter, { mentions }: LinkTarget): TokenPosition | undefined {
  return mentions
    .slice(0, NEAREST)
    .flatMap(({ sentence }) => [
      sentence,
      letter.sentences[(letter.contexts.get(sentence)?.index ?? 0) + 1] ?? sentence,
    ])
    .flatMap((sentence) => sentence.tokens.slice(0, 4 * NEAREST).map((_, at) => ({ sentence, at })))
    .find((marker) => {
      if (!has(marker.sentence.tokens[marker.at], "first-diagnosis")) return false;
      if (
        [...tokensBefore(marker, 8), ...tokensAfter(marker, 4)].some(
          ({ kind, text }) => kind === "word" && MONTH_NAMES.some((name) => name.test(text)),
        )
      )
        return mentions.some(({ sentence }) => sentence === marker.sentence);
      const figure = tokensAfter(marker, 4).find(
        ({ kind, text }) => kind === "date" || kind === "stage" || (kind === "number" && !text.includes(",")),
      );
      const subject = neighbourOf(letter, marker, -1, (mention) => mentions.includes(mention));
      return (
        figure?.kind === "number" &&
        figure.text.length > 1 &&
        (subject.kind === "this tumor" || subject.kind === "nothing")
      );
    });
}

/** Dates in the tumor's own sentences that nothing accounts for: the step that found it, or a second tumor of the skin. */
export function looseDates(letter: Letter, { mentions }: LinkTarget, ranked: DateOption[]): PlacedDate[] {
  const isOwn: IsOwn = (mention) => mentions.includes(mention);
  return ranked.slice(1).flatMap(({ date }) => {
    const mention = date && nearestOf(namedTumors(letter), date);
    if (!date || !mention || !isOwn(mention) || mention.sentence !== date.sentence) return [];
    const isFinding = date.at < mention.at && isMark(tokensOutside(mention).before[0], ":") && mention === mentions[0];
    const taken = ranked[0]?.value;
    const isLoose = taken
      ? !areCompatible(taken, date.value) && /the tumor|nothing known/.test(eventOf(letter, date, isOwn))
      : isFinding;
    return isLoose ? [date] : [];
  });
}
