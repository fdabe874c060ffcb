// Fits data/lexicon/catalog-weights.tsv: a softmax over each wording's candidate categories, trained with AdaGrad.

import { readFileSync, writeFileSync } from "node:fs";
import { sum } from "d3-array";
import { packagePath } from "../../dist/files/package.js";
import { buildCatalog } from "../../dist/oncology/catalog/catalog.js";
import { gatherSigns, type Signs } from "../../dist/oncology/catalog/evidence.js";
import { readWording } from "../../dist/oncology/coding/wording.js";
import { isPrimaryCategory } from "../../dist/oncology/icd10.js";
import { defaultLexicon } from "../../dist/oncology/lexicon.js";
import { foldOf, type Row } from "./alpha-id.js";

const TABLE = packagePath("data/lexicon/catalog-weights.tsv");
const FOLDS = 10;
const EPOCHS = 15;
const STEP = 0.4;

interface Example {
  right: string;
  /** By category. */
  candidates: Map<string, Signs>;
}

/** Each tenth of the rows is coded with the other nine as its catalogue. */
export function fitCatalogWeights(rows: Row[]): void {
  const lexicon = defaultLexicon();
  const catalogs = Array.from({ length: FOLDS }, (_, fold) =>
    buildCatalog(rows.filter((row) => foldOf(row, FOLDS) !== fold).map((row) => ({ ...row, kind: "wording" }))),
  );
  const examples = rows.flatMap((row): Example[] => {
    const [right, catalog] = [row.code.slice(0, 3), catalogs[foldOf(row, FOLDS)]];
    if (!catalog || !isPrimaryCategory(right)) return [];
    const candidates = gatherSigns(row.text, readWording(row.text, "", lexicon), catalog, lexicon);
    return candidates.has(right) ? [{ right, candidates }] : [];
  });
  const [weights, squares] = [new Map<string, number>(), new Map<string, number>()];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const example of examples) {
      for (const [sign, slope] of gradient(example, weights)) {
        const square = (squares.get(sign) ?? 0.001) + slope ** 2;
        squares.set(sign, square);
        weights.set(sign, (weights.get(sign) ?? 0) + (STEP * slope) / Math.sqrt(square));
      }
    }
  }
  const comment = readFileSync(TABLE, "utf8").match(/^#.*$/gm) ?? [];
  const lines = [...weights].map(([sign, weight]) => `${sign}\t${weight.toFixed(2)}`).sort();
  writeFileSync(TABLE, [...comment, "sign\tweight", ...lines, ""].join("\n"));
}

function gradient({ right, candidates }: Example, weights: Map<string, number>): Map<string, number> {
  const oddsOf = (signs: Signs) => Math.exp(sum(signs, ([sign, strength]) => strength * (weights.get(sign) ?? 0)));
  const total = sum(candidates.values(), oddsOf);
  const slopes = new Map<string, number>();
  for (const [category, signs] of candidates) {
    const error = Number(category === right) - oddsOf(signs) / total;
    for (const [sign, strength] of signs) slopes.set(sign, (slopes.get(sign) ?? 0) + error * strength);
  }
  return slopes;
}
