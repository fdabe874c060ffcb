// What is stated beside a TNM formula: L, V and Pn, the UICC stage, and the stages of other systems.
import { matchesOf } from "../text/matches.js";
import type { Stated } from "../text/spans.js";
import { cell, list, readTable } from "../text/word-list.js";

export interface StatedStage extends Stated {
  /** Null where the text says only `Stadium`. */
  system: string | null;
}

const ROMAN = ["0", "I", "II", "III", "IV"];
const STAGE = "(?:IV|I{1,3}|[0-4])(?:[ -]?[A-Ea-e][1-3]?(?:i{1,2})?[ESX]?)?|[A-D]";
const WORD = String.raw`(?:Tumor)?[sS]tadiums?|Stad\.|St\.|[sS]tage|STADIUM`;
const END = String.raw`(?![\p{L}\d]|[.,/]\d|\. ?(?:Aufl|Ed|Ausg))`;

let compiled: { pattern: RegExp; systems: [name: string, RegExp][] } | undefined;

function compile(): NonNullable<typeof compiled> {
  const rows = readTable("events/stage-systems").map((row) => ({
    name: cell(row, 0),
    written: list(row, 1).join("|").replace(/[ -]/g, "[\\s-]{1,2}"),
  }));
  const system = rows.map(({ written }) => written).join("|");
  const edition = String.raw`(?:[ /-]?(?:${system}))?(?: ?\(?(?:20\d\d|[789]\. ?(?:Aufl(?:age)?|Ed(?:ition)?)\.?)\)?| ?[789](?=\)?:? [IV]))?`;
  const forms = [
    String.raw`(?<first>${system})${edition}\)?(?:[\s-]{0,2}(?:${WORD}|Klassifikation))?[\s:=-]{0,3}(?<ofFirst>${STAGE})${END}`,
    String.raw`(?:${WORD}|CS)[\s:=]{0,3}(?<ofLast>${STAGE})${END}(?:,?\s{1,2}\(?(?:nach |n\. |gemäß )?(?<last>${system})(?!\p{L}))?`,
  ];
  return {
    pattern: new RegExp(String.raw`(?=[A-Zs])(?<![\p{L}\d])(?:${forms.join("|")})`, "gu"),
    systems: rows.map(({ name, written }) => [name, new RegExp(`^(?:${written})$`, "u")]),
  };
}

/** Stages of other diseases. */
const OF_OTHER = {
  before:
    /(?:AVK|COPD|insuffizienz|CKD|KDIGO|NYHA|GOLD|Dekubitus|Sarkoidose|Nierenerkrankung|Fibrose|ödem|Hämorrhoiden|itis|pathie|Parkinson|Hypertonie|BPH|BPS)[^,;\n]{0,20}$/,
  after: /^,? ?\(?(?:nach |n\. )?(?:Fontaine|GOLD|NYHA|KDIGO|Hoehn|Child|Alken|Rutherford|Wagner)/,
};

/** `UICC IIIB`, `Stadium IIA nach Ann Arbor`, `Binet A`, in text order. */
export function findStages(text: string): StatedStage[] {
  compiled ??= compile();
  const { pattern, systems } = compiled;
  return matchesOf(pattern, text).flatMap(({ 0: written, index: start, groups = {} }) => {
    const end = start + written.length;
    const name = groups.first ?? groups.last;
    const system = systems.find(([, test]) => name !== undefined && test.test(name))?.[0] ?? null;
    const isOfOther =
      OF_OTHER.before.test(text.slice(Math.max(0, start - 40), start)) ||
      OF_OTHER.after.test(text.slice(end, end + 25));
    const value = (groups.ofFirst ?? groups.ofLast ?? "")
      .replace(/[ -]/, "")
      .replace(/^[1-4]/, (digit) => ROMAN[Number(digit)] ?? "")
      .replace(/[a-e]/, (letter) => letter.toUpperCase());
    const isLetterOfTnm = (system === null || system === "UICC") && /^[A-D]$/.test(value);
    return (system === null && isOfOther) || isLetterOfTnm ? [] : [{ start, end, system, value }];
  });
}

const INVASION =
  /(?=[LVP])(?:(?<![\p{L}\d/])|(?<=[TNMGLVRn][\dxX][a-d]?))(L|V|Pn|PN|PNI)[ -]?([012xX])(?![\d\p{Ll}]|[.,]\d|[/-][LS]?\d| ?Gy)/gu;
const INVASIONS: Record<string, [key: string, letters: string]> = {
  L: ["lymphatic", "L"],
  V: ["venous", "V"],
  P: ["perineural", "Pn"],
};

/** `L1`, `V0`, `Pn1`. `L1` is a vertebra too, so only its place beside a formula makes it one of these. */
export function findInvasions(text: string): (Stated & { key: string })[] {
  return matchesOf(INVASION, text).flatMap(({ 0: written, 2: digit = "", index }) => {
    const [key = "", letters = ""] = INVASIONS[written.charAt(0)] ?? [];
    if (digit === "2" && letters !== "V") return [];
    return [{ key, start: index, end: index + written.length, value: letters + digit.toUpperCase() }];
  });
}
