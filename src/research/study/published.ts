import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { packagePath } from "../../files/package.js";
import { BASELINE_MODEL, BASELINES, type Chain, isOwnChain, parseChainName } from "./study.js";

export const CITATION =
  "Lenz, Ustjanzew, Jeray, Ressing, Panholzer: Can open source large language models be used for tumor " +
  "documentation in Germany? BioData Mining 18:48 (2025), doi:10.1186/s13040-025-00463-8";

/** The quartiles of the article's date error, in days. */
export const PUBLISHED_DATE_ERROR: [number, number, number] = [334, 1520, 2663];

/** The article's text gives these for its best chain; the supplement's baselines come from other chains. */
const BASELINE_ACCURACY = [0.54, 0.69, 0.36];

export interface Published {
  /** The authors' run. The supplement has one for each model and variant: the better of its two chains. */
  run: string;
  /** Whether that run built on the model's own earlier results. */
  own: boolean;
  metrics: Record<string, number>;
}

let figures: (Published & { chain: Chain | null })[] | undefined;

export function publishedFor({ step, model, variant }: Chain): Published | null {
  if (model === BASELINE_MODEL) {
    const accuracy = BASELINE_ACCURACY[BASELINES.indexOf(variant)];
    return accuracy ? { run: "the article's best chain", own: false, metrics: { p_correct_total: accuracy } } : null;
  }
  figures ??= load();
  const found = figures.find(
    ({ chain }) => chain?.step === step && chain.variant === variant && isSameModel(model, chain.model),
  );
  return found ? { run: found.run, own: found.own, metrics: found.metrics } : null;
}

function load(): (Published & { chain: Chain | null })[] {
  const options = { delimiter: "\t", comment: "#", columns: true, relax_column_count: true } as const;
  const rows = parse<Record<string, string>>(readFileSync(packagePath("data/published-figures.tsv")), options);
  return rows.map(({ run = "", ...cells }) => {
    const chain = parseChainName(run);
    const metrics = Object.fromEntries(
      Object.entries(cells).flatMap(([key, cell]) => (cell ? [[key, Number(cell)]] : [])),
    );
    return { run, chain, own: chain !== null && isOwnChain(chain), metrics };
  });
}

/** A GGUF is named after its model, with or without the publisher, and then its quantization. */
function isSameModel(ours: string, theirs: string): boolean {
  const bare = (name: string): string => name.toLowerCase().replace(/meta|[^a-z0-9]/g, "");
  const name = bare(ours.replace(/[-._](?:i1[-._])?(?:I?Q\d\w*|B?FP?(?:16|32))$/i, ""));
  return name === bare(theirs) || name === bare(theirs.slice(theirs.indexOf("_")));
}
