// Fits data/lexicon/catalog-weights.tsv: a softmax over each wording's candidate categories, trained with AdaGrad.
import { readFileSync, writeFileSync } from "node:fs";
import { gatherSigns } from "../dist/oncology/catalog/evidence.js";
import { readWording } from "../dist/oncology/coding/wording.js";
import { defaultLexicon } from "../dist/oncology/lexicon.js";

const TABLE = new URL("../data/lexicon/catalog-weights.tsv", import.meta.url);
const EPOCHS = 15;
const STEP = 0.4;

/** Each wording comes with a catalogue that does not hold it. */
export function fitCatalogWeights(wordings) {
  const lexicon = defaultLexicon();
  const examples = wordings
    .map(({ text, code, catalog }) => ({
      right: code.slice(0, 3),
      candidates: gatherSigns(text, readWording(text, "", lexicon), catalog, lexicon),
    }))
    .filter(({ right, candidates }) => candidates.has(right));
  const [weights, squares] = [new Map(), new Map()];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const example of examples) {
      for (const [sign, slope] of gradient(example, weights)) {
        squares.set(sign, (squares.get(sign) ?? 0.001) + slope ** 2);
        weights.set(sign, (weights.get(sign) ?? 0) + (STEP * slope) / Math.sqrt(squares.get(sign)));
      }
    }
  }
  const comment = readFileSync(TABLE, "utf8").match(/^#.*$/gm) ?? [];
  const rows = [...weights].map(([sign, weight]) => `${sign}\t${weight.toFixed(2)}`).sort();
  writeFileSync(TABLE, [...comment, "sign\tweight", ...rows, ""].join("\n"));
}

function gradient({ right, candidates }, weights) {
  const odds = [...candidates.values()].map((signs) =>
    Math.exp([...signs].reduce((sum, [sign, strength]) => sum + strength * (weights.get(sign) ?? 0), 0)),
  );
  const total = odds.reduce((sum, value) => sum + value, 0);
  const slopes = new Map();
  for (const [index, [category, signs]] of [...candidates].entries()) {
    const error = Number(category === right) - odds[index] / total;
    for (const [sign, strength] of signs) slopes.set(sign, (slopes.get(sign) ?? 0) + error * strength);
  }
  return slopes;
}
