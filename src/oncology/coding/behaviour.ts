import type { Behaviour, Entity, Use } from "../lexicon/senses.js";
import { has, type Word } from "../reading/words.js";

const PREFIX = String.raw`(?<![\p{L}\d])(?:[yra]{0,2}[pcu]\s?)?`;
const INVASIVE_STAGE = new RegExp(
  `${PREFIX}T\\s?[1-4](?!\\d|[- ]?(?:gew|[Ww]icht|w\\b|hyp|Sig))|(?<!nicht[- ]{0,2}|non[- ]?)muskelinvasiv`,
  "u",
);
const SURFACE_STAGE = new RegExp(`${PREFIX}T\\s?(?:a|is)(?!\\p{Ll})|pT(?:A|IS)\\b`, "u");
const FULL_STAGE = /(?<![\p{L}\d])(?:[yr]?[pc]T[1-4]|T[1-4][a-d]?,? ?[pc]?N[0-3xX])|Gleason/u;
/** A cystoprostatectomy or an earlier prostatectomy puts a second stage on the line. */
const PROSTATE_STAGE = /(?:Prostat|RPE|RRP|RPX)[^,;\n]{0,30}T\s?(?:1c|2c|[1-3][ab]?(?=[^;\n]{0,40}Gleason))/g;
const UROTHELIUM = /^C6[5-8]/;

/** The behaviour that the words of the phrase give the entity. */
export function statedBehaviour(entity: Entity, words: Word[]): Behaviour {
  const says = (use: Use): boolean => words.some((word) => has(word, use));
  const { behaviour } = entity;
  if (says("in situ") && !says("invasive") && !says("metastatic") && behaviour !== "benign") return "in situ";
  if (says("uncertain") && entity.group !== "carcinoma") return behaviour === "unknown" ? "unknown" : "uncertain";
  if (says("borderline") && entity.group !== "carcinoma") return "uncertain";
  if (says("malignant") && behaviour !== "in situ") return "malignant";
  if (says("benign") && entity.group !== "carcinoma") return "benign";
  if (says("metastatic")) return "malignant";
  return says("invasive") && behaviour === "in situ" ? "malignant" : behaviour;
}

/**
 * The behaviour once the stage is read. Registries code pTa and pTis of the urothelium as in situ, unless the
 * tumor has also been invasive.
 */
export function stagedBehaviour(behaviour: Behaviour, site: string, words: Word[], entry: string): Behaviour {
  if (behaviour !== "malignant" && behaviour !== "unknown") return behaviour;
  const own = UROTHELIUM.test(site) ? entry.replace(PROSTATE_STAGE, "") : entry;
  const invasive = INVASIVE_STAGE.test(own) || words.some((word) => has(word, "metastatic") || has(word, "invasive"));
  if (UROTHELIUM.test(site)) {
    if (/PUNLMP/.test(entry) && behaviour === "unknown") return "uncertain";
    if (invasive) return "malignant";
    return SURFACE_STAGE.test(entry) || /nicht[- ]?invasiv/i.test(entry) ? "in situ" : behaviour;
  }
  if (!invasive && /(?<![\p{L}\d])pTis(?!\p{Ll})/u.test(entry)) return "in situ";
  return FULL_STAGE.test(entry) ? "malignant" : behaviour;
}
