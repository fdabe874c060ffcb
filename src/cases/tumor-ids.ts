import { hashJson } from "../files/hash.js";
import type { Case } from "./case.js";
import { firstId } from "./group-sources.js";
import { sideOf, type TumorTraits } from "./likeness.js";
import type { KnownTumor, Patient, PatientTumor } from "./patient.js";

type Unnamed = Pick<PatientTumor, "values" | "sources" | "known">;

/** Stored with an exported id. If the tumor is later split, the id goes to the part that fits this best. */
export function siteOf(traits: TumorTraits): string {
  return `${traits.code?.slice(0, 3)} ${sideOf(traits)} ${traits.code}`;
}

/**
 * The id of each tumor: the hospital's, else one that an export has kept, else one made from its first mention.
 * `keptSites` holds the `siteOf` at the time of keeping, by the mention's id.
 */
export function nameTumors(
  { id: patient, cases }: Pick<Patient, "id" | "cases">,
  tumors: Unnamed[],
  known: KnownTumor[],
  keptSites: Map<number, string>,
): string[] {
  const ids = tumors.map((tumor) => tumor.known?.id);
  const claims = tumors.flatMap(({ values, sources }, index) =>
    sources.flatMap(({ tumor: { id, registryId } }) => {
      if (registryId === null) return [];
      const then = keptSites.get(id)?.split(" ") ?? [];
      const parts = siteOf(values).split(" ");
      const likeness = parts.reduce((sum, part, at) => sum * 2 + Number(part === then[at]), 0);
      return [{ index, id, registryId, likeness }];
    }),
  );
  for (const { index, registryId } of claims.sort((a, b) => b.likeness - a.likeness || a.id - b.id)) {
    if (!ids.includes(registryId)) ids[index] ??= registryId;
  }
  // The id of a rejected mention is spent too.
  const spent = new Set([...known.map(({ id }) => id), ...cases.flatMap(keptIds)]);
  return tumors.map(({ sources }, index) => {
    const first = firstId(sources);
    // The letter's hash keeps two databases from making the same id.
    const { contentHash, addedAt } = cases.find((found) => found.tumors.some(({ id }) => id === first)) ?? {};
    let id = ids[index];
    for (let attempt = 0; id === undefined; attempt++) {
      const made = `TD${hashJson([patient, contentHash ?? addedAt, first, attempt])
        .slice(0, 12)
        .toUpperCase()}`;
      if (!spent.has(made)) id = made;
    }
    return id;
  });
}

function keptIds({ tumors }: Case): string[] {
  return tumors.flatMap(({ registryId }) => registryId ?? []);
}
