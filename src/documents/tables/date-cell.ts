import { readDates } from "../../text/dates.js";
import { isPartialDate, type PartialDate } from "../../text/partial-date.js";

/** A cell that holds one date and nothing else. Undefined if it is impossible, ambiguous or in a later year. */
export function readDate(cell: string): PartialDate | undefined {
  const text = cell
    .replace(/[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d| ?[AP]M)?$/, "")
    .replace(/^(\d{4})\.0$/, "$1")
    .replace(/^(\d{4})[/.]?(\d\d)[/.]?(\d\d)$/, "$1-$2-$3")
    // An unknown day or month, as registries write it.
    .replace(/^(?:(?:00|xx)\.){1,2}|(?:-00){1,2}$/i, "");
  const date = isPartialDate(text) ? text : writtenDate(text);
  return date !== undefined && Number(date.slice(0, 4)) <= new Date().getFullYear() ? date : undefined;
}

const MONTHS = "jan,feb,mar mär mrz,apr,may mai,jun,jul,aug,sep,oct okt,nov,dec dez".split(",");

function writtenDate(text: string): PartialDate | undefined {
  const [, first, second, year] = /^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)$/.exec(text) ?? [];
  if (first && second) {
    // 03/04/2019 is in March or in April.
    if (+first <= 12 && +second <= 12 && +first !== +second) return undefined;
    return writtenDate(+second > 12 ? `${second}.${first}.${year}` : `${first}.${second}.${year}`);
  }
  // A spreadsheet's or database's own way: 14-Mar-2019, 14 Okt 19, March 14, 2019.
  const [, day, name = "", rest] =
    /^(\d\d?)[- ](\p{L}{3,9})[- ](\d+)$/u.exec(text.replace(/^(\p{L}+) (\d\d?), /u, "$2 $1 ")) ?? [];
  const month = MONTHS.findIndex((names) => names.split(" ").includes(name.slice(0, 3).toLowerCase())) + 1;
  if (month > 0) return writtenDate(`${day}.${month}.${rest}`);
  const lead = "ED ";
  const [date] = readDates(lead + text).events;
  return date?.start === lead.length && date.end === lead.length + text.length ? date.value : undefined;
}
