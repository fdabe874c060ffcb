import type { Coding } from "./mention.js";
import { codes } from "./registry.js";

/** The codes of one organ, whatever the tumor's behaviour. */
const ORGANS = [
  "C00-C14 D00.0 D10 D11 D37.0",
  "C15 D00.1 D13.0 D37.78",
  "C16 D00.2 D13.1 D37.1",
  "C17 D01.4 D13.2 D13.3 D37.2",
  "C18 C19 D01.0 D01.1 D12.0-D12.7 D37.3 D37.4",
  "C19-C21 D01.1-D01.3 D12.7-D12.9 D37.5",
  "C22-C24 D01.5 D13.4 D13.5 D18.03 D37.6",
  "C25 D01.7 D13.6 D13.7 D37.7",
  "C30-C32 D02.0 D14.0 D14.1 D38.0 D38.5",
  "C33 C34 D02.1 D02.2 D14.2 D14.3 D38.1",
  "C37 C38 C45 D15 D19 D38.2-D38.4",
  "C40 C41 D16 D48.0",
  "C43 C44 D03 D04 D22 D23 D48.5",
  "C47-C49 D17 D20 D21 D48.1-D48.4",
  "C50 D05 D24 D48.6",
  "C51 C52 D07.1 D07.2 D28 D39.7",
  "C53-C55 D06 D07.0 D25 D26 D39.0",
  "C56 C57 D27 D39.1",
  "C60 D07.4 D29.0 D40.7",
  "C61 D07.5 D29.1 D40.0",
  "C62 D07.6 D29.2 D40.1",
  "C64 C65 D17.7 D30.0 D41.0",
  "C65 C66 C68 D09.1 D30.1 D30.2 D30.4 D41.1-D41.3",
  "C67 D09.0 D30.3 D41.4",
  "C69 D09.2 D31",
  "C70-C72 D32 D33 D42 D43",
  "C73 D34 D44.0",
  "C74 D35.0 D44.1",
  "C75 D35.1-D35.9 D44.2-D44.9",
].map((list) => ({ holds: codes(list), categories: list }));

/** Codes for a wording that says less, and the codes that a fuller wording of the same tumor can have. */
const GENERAL = Object.entries({
  "C02.9 C06.9": "C00-C06",
  "C08.9": "C07",
  "C10.9": "C01 C05 C09",
  "C13.9": "C12",
  "C14 C76.0": "C00-C13 C30-C32",
  "C18.9 C19 C26": "C17-C20",
  "C22.9": "C22 C24",
  "C24.9": "C22.1 C23",
  "C26.9": "C15 C16 C48",
  "C41.9": "C40",
  "C44.9": "C43",
  "C49.9": "C40 C41 C47 C48 C54",
  C55: "C53 C54",
  "C57.9": "C51-C56",
  "C68.9 D09.1 D09.9": "C65-C67 D09.0",
  "C72.9": "C70 C71",
  "C76 C80": "C00-C75",
  "C83.0": "C88.0 C91.1",
  "C85.1 C85.9": "C81-C88 C91",
  "C91.9 C92.9 C95 C96.9": "C91-C94",
  "D21.9": "D25",
  "D36.1": "D33",
  "D36.9": "D10-D35",
  "D37.9 D37.78": "C15-C26",
  "D38.6": "C30-C39",
  "D39.9": "C51-C58",
  "D41.9": "C64-C68 D09",
  "D48.7 D48.9": "C00-D47",
}).map(([general, specific]) => ({ isGeneral: codes(general), isSpecific: codes(specific) }));

/** Organs that pass into each other, so that examiners place one tumor in either. */
const ADJOINING = [
  "C01-C06",
  "C01 C05 C09-C13",
  "C12 C13 C32",
  "C15 C16",
  "C18-C20",
  "C20 C21",
  "C22.1 C23 C24",
  "C24 C25",
  "C53 C54",
  "C56 C57 C48",
].map(codes);

export function adjoin(a: Coding, b: Coding): boolean {
  return a.icd10 !== b.icd10 && ADJOINING.some((region) => region(fullestCode(a)) && region(fullestCode(b)));
}

export function fullestCode({ icd10, icd10Full }: Coding): string {
  return icd10Full ?? icd10;
}

export function shareOrgan(a: Coding, b: Coding): boolean {
  return a.icd10 === b.icd10 || ORGANS.some((organ) => isIn(organ, a) && isIn(organ, b));
}

function isIn({ holds, categories }: (typeof ORGANS)[number], coding: Coding): boolean {
  return holds(fullestCode(coding)) || (coding.icd10Full === null && categories.includes(coding.icd10));
}

/** Whether the first can be a vaguer name for the second, as `Lymphom` is for a follicular lymphoma. */
export function isVaguer(a: Coding, b: Coding): boolean {
  const general = a.icd10Full ?? `${a.icd10}.9`;
  return (
    a.icd10 !== b.icd10 && GENERAL.some(({ isGeneral, isSpecific }) => isGeneral(general) && isSpecific(fullestCode(b)))
  );
}

export function isGeneral({ icd10, icd10Full }: Coding): boolean {
  return GENERAL.some(({ isGeneral }) => isGeneral(icd10Full ?? `${icd10}.9`));
}

export function hasSubsite({ icd10Full }: Coding): boolean {
  return icd10Full !== null && /\.[0-8]/.test(icd10Full);
}
