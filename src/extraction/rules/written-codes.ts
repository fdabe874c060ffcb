import { isCategory, isPrimaryCategory } from "../../oncology/icd10.js";
import { matchesOf } from "../../text/matches.js";
import type { Span } from "../../text/spans.js";
import type { Letter } from "../letter.js";
import type { Gathered } from "./gather.js";

export interface WrittenCode extends Span {
  code: string;
}

const CODE = /(?<![\p{L}\d./-])([CD]) ?(\d\d)(?:\.(\d\d?|-))?(?=[GVZA]?[LRB]?(?![\p{L}\d]))(?![/-]\d|[.,]\d)/gu;
const ANNOUNCED = /(?:ICD[^\n]{0,12}|[([]\s?)$/;
const OTHER_SYSTEM = /(?:ICD-?O[^\n]{0,6}|Vit(?:amin|\.)?[ -]?|Zimmer |Station |Haus |Raum |Gebäude )$/i;

/** The codes of chapter II that stand in the text. `C 20` or `D25` alone could be a room or a dose. */
function findWrittenCodes(text: string): WrittenCode[] {
  return matchesOf(CODE, text).flatMap(({ 0: written, 1: letter = "", 2: digits = "", 3: decimals, index }) => {
    const before = text.slice(Math.max(0, index - 16), index);
    const isPlain = decimals !== undefined || ANNOUNCED.test(before) || /^C\d/.test(written);
    if (!isCategory(letter + digits) || !isPlain || OTHER_SYSTEM.test(before)) return [];
    const code = decimals && decimals !== "-" ? `${letter}${digits}.${decimals}` : letter + digits;
    return [{ start: index, end: index + written.length, code }];
  });
}

/** A code belongs to the mention nearest to it on its line, if that is no further away than this. */
const MAX_DISTANCE = 120;

/** Lets each written code refine or contradict its tumor, and returns those that belong to none. */
export function checkWrittenCodes({ reading, mentions }: Letter, { groups, groupsOf }: Gathered): WrittenCode[] {
  const stray: WrittenCode[] = [];
  let next = 0;
  for (const written of findWrittenCodes(reading.text)) {
    while ((mentions[next]?.head.start ?? Infinity) < written.start) next++;
    const category = written.code.slice(0, 3);
    const near = [mentions[next - 1], mentions[next]].find((mention) => {
      const [from, to] = [
        Math.min(mention?.end ?? 0, written.end),
        Math.max(mention?.start ?? Infinity, written.start),
      ];
      return mention && to - from < MAX_DISTANCE && !/[\r\n](?!\s*\(?ICD|\s*\($)/.test(reading.text.slice(from, to));
    });
    const owners = (near?.status === "affirmed" && groupsOf.get(near)) || [];
    const match = [...owners, ...groups].find(({ coding }) => coding.icd10 === category);
    if (match) {
      const isFuller = written.code.length > 3 && (!written.code.endsWith(".9") || !match.coding.icd10Full);
      const doubts = match.coding.doubts.filter((doubt) => doubt === "behaviour-unknown");
      match.coding = { ...match.coding, icd10Full: isFuller ? written.code : match.coding.icd10Full, doubts };
    } else if (owners.length > 0 && isPrimaryCategory(category)) {
      for (const owner of owners) {
        owner.reasons.push("code-contradicted");
        owner.coding = { ...owner.coding, alternatives: [...new Set([category, ...owner.coding.alternatives])] };
      }
    } else if (!near || near.status === "affirmed") stray.push(written);
  }
  return stray;
}
