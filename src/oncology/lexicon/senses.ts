export const BEHAVIOURS = ["malignant", "in situ", "benign", "uncertain", "unknown"] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

/** Which tissue a body region such as `Oberarm` stands for; data/lexicon/entities.tsv describes them. */
export const TISSUES = ["organ", "surface", "skin", "soft", "bone", "nerve", "fixed"] as const;
export type Tissue = (typeof TISSUES)[number];

/** From the most telling to the least; data/lexicon/heads.tsv describes them. */
export const HEAD_KINDS = ["metastasis", "entity", "cancer", "tumor", "mass", "bare"] as const;
export type HeadKind = (typeof HEAD_KINDS)[number];

/** data/lexicon/words.tsv describes these. */
export const USES = [
  "not-tumor",
  "not-tail",
  "tail",
  "part",
  "histology",
  "side",
  "link",
  "and",
  "stop",
  "spread",
  "metastatic",
  "invasive",
  "malignant",
  "in situ",
  "benign",
  "uncertain",
  "borderline",
] as const;
export type Use = (typeof USES)[number];

export interface Entity {
  kind: HeadKind;
  behaviour: Behaviour;
  /** Coding guides differ on its behaviour. */
  contested: boolean;
  tissue: Tissue;
  /** The usual site, or the fixed code; a trailing `?` makes it a guess. Empty if there is none. */
  site: string;
  group: string;
}

/** A site is written as the ICD-10 code of a carcinoma there. */
export interface Organ {
  code: string;
  /** Prefixes of the sites that are more exact when both are named: `Cervix uteri` is not the uterus. */
  yieldsTo: string[];
  /** `Darm` has a code of its own, but the records will nearly always know better. */
  vague: boolean;
}

export type Region = Record<"organ" | "skin" | "soft" | "bone", string>;

/** Everything that a term can mean. `Korpus` is an organ on its own, and a subsite of stomach and pancreas. */
export interface Senses {
  entity?: Entity;
  organ?: Organ;
  region?: Region;
  subsites?: string[];
  /** The site that an operation or a score points to. */
  implies?: string;
  use?: Use;
  /** Listed as several words. Other terms never span a space: `bei N.` is no `Bein`. */
  spaced?: boolean;
}

/** A row of variants.tsv: other words of the diagnosis change what the entity is. */
export interface Variant {
  needs: RegExp[];
  change: Partial<Entity>;
}

export interface Override {
  behaviour: Behaviour;
  sites: string[];
  code: string;
}

export interface Abbreviation {
  meaning: string;
  needs: RegExp | null;
  unless: RegExp | null;
  doubtful: boolean;
}
