// The values of a header, from the codes that HL7 v2, CDA and FHIR share.
import type { Header } from "../../text/header.js";
import { wordingPattern } from "../../text/listed-values.js";
import { isPartialDate, type PartialDate } from "../../text/partial-date.js";
import type { DocumentType } from "../../text/report.js";
import { isPlaceholder } from "../../text/vague-dates.js";
import { choice, list, readTable } from "../../text/word-list.js";

export const NO_HEADER: Header = {
  ...{ type: null, date: null, sampled: null, received: null, reference: null, isCancelled: false },
  person: { surname: null, firstNames: null, birthDate: null, sex: null },
};

type Stated = string | undefined;

const TYPES = readTable("documents/types").map((row) => ({
  type: choice(row, 0, ["letter", "board", "pathology", "operation", "imaging"]),
  codes: new RegExp(`^(?:${list(row, 1).join("|").replaceAll("*", "\\w*")})$`, "i"),
  words: wordingPattern(list(row, 2), "iu"),
}));

/** A code outranks a title. */
export function typeOf(codes: Stated[], titles: Stated[]): DocumentType | null {
  const byCode = TYPES.find((row) => codes.some((code) => row.codes.test(code ?? "")));
  return (byCode ?? TYPES.find((row) => titles.some((title) => row.words.test(title ?? ""))))?.type ?? null;
}

/** The first valid one among times such as `201903121415` and `2019-03-12T14:15:00+01:00`, as its writer's day. */
export function dateOf(...times: Stated[]): PartialDate | null {
  const days = times.map(
    (time) =>
      /^(\d{4})(?:-?(\d\d)(?:-?(\d\d))?)?/
        .exec(time ?? "")
        ?.slice(1)
        .filter(Boolean)
        .join("-") ?? "",
  );
  return days.find((day) => isPartialDate(day) && !isPlaceholder(day)) ?? null;
}

/** In milliseconds, to order a letter's versions. A time without a zone counts as UTC. */
export function momentOf(time: Stated): number | null {
  const [, year, month = "01", day = "01", hour = "00", minute = "00", second = "00", zone = "Z"] =
    /^(\d{4})-?(\d\d)?-?(\d\d)?T?(\d\d)?:?(\d\d)?:?(\d\d)?(?:\.\d+)?([+-]\d\d:?\d\d)?/.exec(time ?? "") ?? [];
  return (
    Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone.replace(/(?<=\d\d)(?=\d\d)/, ":")}`) || null
  );
}

export function personOf(surname: Stated, firstNames: Stated[], birth: Stated, sex: Stated): Header["person"] {
  return {
    surname: surname?.trim() || null,
    firstNames: firstNames.filter(Boolean).join(" ").trim() || null,
    birthDate: dateOf(birth),
    sex: /^m(?:ale)?$/i.test(sex ?? "") ? "M" : /^(?:f|w|female)$/i.test(sex ?? "") ? "W" : null,
  };
}

/** A number of the health insurance, which the patient has beside the hospital's own. */
const INSURANCE = /kvid|kvnr|^(?:GKV|PKV|KVZ10|SS|SN|MB)$|^1\.2\.276\.0\.76\.4\.[18]$|^1\.2\.40\.0\.10\.1\.4\.3\.1$/i;

/** Of a patient's identifiers, the hospital's own number. `kinds` are the codes, systems or roots that say what each is. */
export function patientNumber(identifiers: { value: Stated; kinds: Stated[] }[]): string | null {
  const is = (pattern: RegExp) => (one: { kinds: Stated[] }) => one.kinds.some((kind) => pattern.test(kind ?? ""));
  const own = identifiers.filter((one) => /[^\s0-]/.test(one.value ?? "") && !is(INSURANCE)(one));
  return (own.find(is(/^(?:MR|PI)$/)) ?? own[0])?.value?.trim() ?? null;
}
