import type { Certainty } from "../../text/reading.js";
import type { HeadedCell } from "../document.js";
import { headerWord } from "./column-words.js";

/** The letters that ICD-10-GM adds to a code, and their words. Z is a disease that the patient has had. */
const WORDS: [RegExp, Certainty][] = [
  [/^(?:g|z|zn|gesichert(?:ediagnose)?|sicher|bestaetigt|(?:symptomloser)?zustandnach|confirmed)$/, "confirmed"],
  [/^(?:v|va|vd|verd|verdacht(?:auf|sdiagnose)?|fraglich|suspected|provisional|unconfirmed)$/, "suspected"],
  [/^(?:a|ausschluss(?:von|diagnose)?|ausgeschlossen(?:ediagnose)?|excluded|refuted|ruledout)$/, "excluded"],
];
/** Such as `C50.9`, `C61 A` or `C50.4 LG`, where L is the side. */
export const CODE = /^[A-Z]\d\d(?:\.[\d-]{1,2})?[+†*!]?[ RLB]*([GVAZ])?[ RLB]*$/;
const YES = /^(?:j|ja|x|y|yes|1|true|wahr)$/;
const NO = /^(?:n|nein|no|0|false|falsch)$/;

/** Undefined for words that are not known. Some systems write the letter with its meaning: `V - Verdacht auf`. */
export function certaintyIn(cell: string): Certainty | undefined {
  const parts = (CODE.exec(cell)?.[1] ?? cell).toLowerCase().split(/[-–=:()]/);
  const words = parts.map(headerWord).filter(Boolean);
  const [only, ...others] = new Set(words.map((word) => WORDS.find(([pattern]) => pattern.test(word))?.[1]));
  return others.length === 0 ? only : undefined;
}

/** Also for a column that is headed `Verdacht` or `Ausschluss`, and holds a yes or no. */
export function readCertainty({ heading, text }: HeadedCell): Certainty | undefined {
  const [asked, answer] = [certaintyIn(heading), text.toLowerCase()];
  if (asked && YES.test(answer)) return asked;
  if (asked && NO.test(answer)) return asked === "confirmed" ? undefined : "confirmed";
  return certaintyIn(text) ?? (CODE.test(text) ? "confirmed" : undefined);
}
