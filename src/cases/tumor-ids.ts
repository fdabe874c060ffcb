import { hashJson } from "../files/hash.js";
import { saidToBe } from "./documented.js";
import { firstId } from "./group-sources.js";
import { countAsOne, datesDiffer, sideOf, type TumorTraits } from "./likeness.js";
import type { KnownTumor, Patient, PatientTumor } from "./patient.js";

/** A patient's tumor as a file has named it. */
export interface KeptTumor extends Omit<TumorTraits, "label"> {
  id: string;
  /** Else the file was a trial, and the hospital's own id may still take the place of this one. */
  isDelivered: boolean;
  mentions: number[];
}

type Unnamed = Pick<PatientTumor, "values" | "sources" | "known">;
type Ids = (string | undefined)[];

export function holds({ sources }: Pick<Unnamed, "sources">, { mentions }: KeptTumor): boolean {
  return sources.some(({ tumor }) => mentions.includes(tumor.id));
}

/** If a tumor has been split, its id goes to the part that is most like it. */
function claim(
  ids: Ids,
  tumors: Unnamed[],
  kept: KeptTumor[],
  fits: (tumor: Unnamed, one: KeptTumor) => boolean,
): void {
  const claims = tumors.flatMap((tumor, index) =>
    kept
      .filter((one) => fits(tumor, one) && saidToBe(tumor, one.id) !== false)
      .map((one) => {
        const [now, then] = [tumor.values, { ...one, label: "" }];
        const alike = [
          now.code?.slice(0, 3) === then.code?.slice(0, 3),
          sideOf(now) === sideOf(then),
          now.code === then.code,
          !datesDiffer(now, then),
          !one.id.startsWith(OWN),
        ];
        return { index, id: one.id, likeness: alike.reduce((sum, is) => sum * 2 + Number(is), 0) };
      }),
  );
  for (const { index, id } of claims.sort((a, b) => b.likeness - a.likeness)) if (!ids.includes(id)) ids[index] ??= id;
}

/** A delivered id stays with the tumor's mentions. Where none of those is left, the registry's rule finds the tumor. */
export function deliveredIds(tumors: Unnamed[], kept: KeptTumor[]): Ids {
  const ids: Ids = tumors.map(() => undefined);
  const delivered = kept.filter(({ isDelivered }) => isDelivered);
  claim(ids, tumors, delivered, holds);
  const orphans = delivered.filter((one) => !tumors.some((tumor) => holds(tumor, one)));
  claim(ids, tumors, orphans, ({ values }, one) => {
    const then = { ...one, label: "" };
    return countAsOne(values, then) && !datesDiffer(values, then);
  });
  return ids;
}

const OWN = "TD";

/** The id of each tumor: the delivered one, else the hospital's, else that of a trial, else one made from its first mention. */
export function nameTumors(
  { id: patient, cases }: Pick<Patient, "id" | "cases">,
  tumors: Unnamed[],
  delivered: Ids,
  { known, kept }: { known: KnownTumor[]; kept: KeptTumor[] },
): string[] {
  const ids = tumors.map(
    ({ known }, index) => delivered[index] ?? (delivered.includes(known?.id) ? undefined : known?.id),
  );
  claim(ids, tumors, kept, holds);
  const spent = new Set([...known, ...kept].map(({ id }) => id));
  return tumors.map(({ sources }, index) => {
    const first = firstId(sources);
    // The letter's hash keeps two databases from making the same id.
    const { contentHash, addedAt } = cases.find((found) => found.tumors.some(({ id }) => id === first)) ?? {};
    let id = ids[index];
    for (let attempt = 0; id === undefined; attempt++) {
      const made =
        OWN +
        hashJson([patient, contentHash ?? addedAt, first, attempt])
          .slice(0, 12)
          .toUpperCase();
      if (!spent.has(made)) id = made;
    }
    return id;
  });
}
