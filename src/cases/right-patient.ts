import { contradictions } from "../documents/person.js";
import { sexOf } from "../oncology/registry.js";
import { type Case, currentTumors } from "./case.js";

/** Who a patient is, by the hospital's master data. */
export type Identity = Parameters<typeof contradictions>[1];

const OTHER_SEX = { M: "female", W: "male" };

/** Without master data, a letter is compared with the patient's other letters, and only by the date of birth. */
export function contradictionsOf(found: Case, letters: Case[], master: Identity | undefined): Case["contradicts"] {
  if (found.patient === null || found.isVouched) return [];
  const { person, outcome } = found;
  const others = letters.flatMap((other) => (!other.isVouched && other.person) || []);
  const traits = !person
    ? []
    : master
      ? contradictions(person, master)
      : others.flatMap((other) => contradictions(person, other).filter((trait) => trait === "birthDate"));
  const impossible = master?.sex && OTHER_SEX[master.sex];
  if (impossible && currentTumors(found).some(({ values }) => sexOf(values.code ?? "") === impossible))
    traits.push("sex");
  return [...new Set(traits), ...(outcome.warnings.includes("several-patients") ? (["several"] as const) : [])];
}
