import type { Sex } from "../../oncology/registry.js";

const FEMALE = /\b(?:Patientin|Frau(?! (?:Dr|Prof|Koll|PD|Priv|O[AÄ]|Ober|Chef|Dipl)))\b/g;
const MALE = /\b(?:Patient(?:en)?(?![\p{L}:*/-])|Herrn?(?! (?:Dr|Prof|Koll|PD|Priv|OA|Ober|Chef|Dipl))\b)/gu;
const SALUTATION = /geehrte[^\n]{0,100}/g;

/** The patient's sex, where the words for the patient leave no doubt. Up to the salutation they name addressees. */
export function sexIn(text: string): Sex | null {
  const body = text.slice(Math.max(0, text.search(SALUTATION))).replace(SALUTATION, "");
  const [female, male] = [body.match(FEMALE)?.length ?? 0, body.match(MALE)?.length ?? 0];
  if (female > 2 * male) return "female";
  return male > 2 * female ? "male" : null;
}
