import type { Entity } from "../lexicon/senses.js";
import { plainWords } from "../lexicon/stem.js";
import type { Lexicon } from "../lexicon.js";
import type { Coding, CodingDoubt, Mention } from "../mention.js";
import { type Head, isSite } from "../reading/heads.js";
import type { Phrase } from "../reading/phrase.js";
import { has, type Piece, spelling } from "../reading/words.js";
import { stagedBehaviour, statedBehaviour } from "./behaviour.js";
import { compose, UNKNOWN_SITE, withRemission } from "./compose.js";
import { withQuadrant } from "./quadrant.js";
import { category, LYMPH_NODES, type Site, siteOf, withSubsite } from "./site.js";
import { placesIn, type Surroundings, siteNearby } from "./surroundings.js";
import { hasUnreadName, hasUnreadSite, transformation } from "./unread-words.js";

export type Reading = Pick<Mention, "kind" | "coding">;

/** Where an entity with a guessed site may also sit. */
const OTHER_USUAL_SITES: Record<string, string[]> = { urothelial: ["C68.9", "C65", "C66"] };
/** A named histology takes a site from elsewhere in the entry only if it occurs there. */
const ONLY_AT: Record<string, RegExp> = { urothelial: /^C6[5-8]/ };
const GRADED = plainWords("intraepithelial");
/** `keine unreifen Anteile`, in folded spelling. */
const DENIED = /\b(?:ceine?[mnrs]?|ohne) (?:(?:anhalt|hinweis|nachweis)\w* (?:fur |auf |von )?)?\w+/g;
/** Bone, nerves and soft tissue have no epithelium; a carcinoma has grown or spread there. The jaws are an exception. */
const NO_CARCINOMA = /^C(40|41\.[2-9]|47|49)/;
/** Lymphomas and leukaemias of no stated type, which one more word can move to another category. */
const UNSPECIFIED = /^C(85|95)/;
/** The same holds for a sarcoma or the like, whose usual site is only the soft tissue or a nerve somewhere. */
const ANY_TISSUE = ["C47.9", "C49.9"];

/** The bones of the limbs are a category of their own, so no subsite of this code reaches them. */
const ANY_BONE = "C41.9";

export function codePhrase(head: Head, phrase: Phrase, around: Surroundings, lexicon: Lexicon): Reading {
  const wording = spelling([...phrase.words, ...around.tail]);
  const entity = variantOf(head.senses.entity, spelling(phrase.words), wording, lexicon);
  const guessed = [head, ...phrase.sites.filter(isSite)].some(({ match }) => match === "guess");
  // A garbled `Nebenniere` or `Nierenbecken` must not pass for a `Niere`.
  const garbled = phrase.words.some(
    ({ pieces }) => pieces.includes(head) && pieces.some(isOrgan) && pieces.some(isUnknownPart),
  );
  const doubts: CodingDoubt[] = guessed || (garbled && entity.tissue !== "fixed") ? ["code-uncertain"] : [];

  if (entity.kind === "metastasis" || entity.site === "C80") {
    return { kind: "metastasis", coding: coding(UNKNOWN_SITE, [], ["site-unknown"]) };
  }
  if (entity.tissue === "fixed") {
    const isOpen = UNSPECIFIED.test(entity.site) && hasUnreadName(head, phrase, around.tail[0]);
    const isBenign = entity.site < "D" && phrase.words.some((word) => has(word, "benign"));
    if (entity.site.endsWith("?") || isOpen || isBenign) doubts.push("code-uncertain");
    // Clinicians call enlarged lymph nodes `zervikale Lymphome`.
    const nodes = entity.site === "C85.9" && /^lymphomen?$/.test(head.text) && phrase.sites.some(holdsNodes);
    const kind = nodes && !phrase.words.some((word) => has(word, "malignant")) ? "mass" : "entity";
    return { kind, coding: coding(withRemission(entity.site.replace("?", ""), wording), [], doubts) };
  }

  const turned = entity.behaviour === "malignant" ? [] : transformation(around.tail);
  if (turned.length > 0) doubts.push("code-uncertain");
  const stated = statedBehaviour(entity, [...phrase.words, ...turned]);
  // A body region has no epithelium but its skin.
  const tissue = stated === "in situ" && entity.tissue === "organ" ? "surface" : entity.tissue;
  const site = locate({ ...entity, tissue, behaviour: stated }, head, phrase, around, doubts);
  const code = withQuadrant(site?.code ?? UNKNOWN_SITE, around.text);
  const staged =
    entity.kind === "mass" || entity.kind === "bare"
      ? stated
      : stagedBehaviour(stated, code, phrase.words, around.text);
  const at = (where: string, behaviour = staged): string => compose(where, behaviour, entity.group, lexicon);
  const alternatives = (site?.rivals ?? []).map((rival) => at(rival));
  const declared = phrase.words.some((word) => has(word, "malignant") || has(word, "benign"));
  const contested = entity.contested && staged === entity.behaviour && !declared;
  if (staged === "unknown" || contested) {
    doubts.push(contested ? "code-uncertain" : "behaviour-unknown");
    alternatives.push(at(code, "malignant"), at(code, "uncertain"), at(code, "benign"));
  }
  const kind = kindOf(entity, phrase, site !== undefined, stated !== head.senses.entity.behaviour);
  return { kind, coding: coding(at(code), alternatives, doubts) };
}

/** Subtypes of lymphomas and the like may follow after a comma; other variants must be in the phrase. */
function variantOf(entity: Entity, phrase: string, withTail: string, lexicon: Lexicon): Entity {
  const graded = entity.group.endsWith("+") || phrase.includes(GRADED);
  const text = entity.tissue === "fixed" ? withTail : graded ? withTail.replace(DENIED, "") : phrase;
  const variant = lexicon.variants.get(entity.group)?.find(({ needs }) => needs.every((words) => words.test(text)));
  if (!variant) return entity;
  const finding = entity.kind === "mass" || entity.kind === "bare";
  const named = entity.kind === "cancer" || entity.kind === "tumor" || (finding && variant.change.behaviour);
  return { ...entity, ...variant.change, kind: named ? "entity" : entity.kind };
}

/** Adds to `doubts` what is unsure about the site. */
function locate(
  entity: Entity,
  head: Head,
  phrase: Phrase,
  around: Surroundings,
  doubts: CodingDoubt[],
): Site | undefined {
  if (entity.kind === "bare") {
    doubts.push("site-unknown");
    return undefined;
  }
  const refine = (code: string): string => withSubsite(code, [...phrase.sites, ...placesIn(around.tail)]);
  const named = siteOf(phrase.sites, entity.tissue, entity.site);
  if (named && canArise(entity, named)) {
    const further = siteOf(phrase.furtherSites, entity.tissue, entity.site)?.code ?? named.code;
    const rivals = [...named.rivals, further].filter((rival) => category(rival) !== category(named.code));
    // An organ in the head word itself (`Prostatakarzinom im Blasenhals`) outweighs those that follow.
    const headWord = phrase.words.find(({ pieces }) => pieces.includes(head))?.pieces ?? [];
    const own = headWord.some(isOrgan) ? siteOf(headWord, entity.tissue, entity.site) : undefined;
    const settled =
      category(own?.code ?? "") === category(named.code) &&
      own !== undefined &&
      own.rivals.length === 0 &&
      rivals.length === named.rivals.length;
    if ((rivals.length > 0 && !settled) || hasUnreadSite(head, phrase, around.tail[0])) doubts.push("code-uncertain");
    // A body region may mean its skin, or what lies within it.
    const isInner = entity.behaviour === "in situ" && entity.site === "" && /^C44.[45]/.test(named.code);
    if (isInner && !phrase.sites.some(isOrgan)) doubts.push("code-uncertain");
    if (category(named.code) === "C76" && entity.behaviour !== "benign") doubts.push("site-unknown");
    return { code: refine(named.code), rivals };
  }

  const usual = entity.site.replace("?", "");
  const unknownPrefix = phrase.words.some(
    ({ pieces }) => pieces[pieces.indexOf(head) - 1]?.match === "none" && head.fused,
  );
  if (usual && usual === entity.site) {
    const isOpen = ANY_TISSUE.includes(usual) && hasUnreadName(head, phrase, around.tail[0]);
    if (unknownPrefix || isOpen) doubts.push("code-uncertain");
    const bone = usual === ANY_BONE ? siteOf(placesIn(around.tail), entity.tissue, usual)?.code : undefined;
    return { code: refine(bone?.startsWith("C40") ? bone : usual), rivals: [] };
  }
  const found =
    entity.kind === "tumor" || entity.kind === "mass" ? undefined : siteNearby(around, entity.tissue, usual);
  const nearby =
    found && canArise(entity, found) && (ONLY_AT[entity.group]?.test(found.code) ?? true) ? found : undefined;
  if (nearby && (nearby.sure || entity.kind === "entity")) {
    const agrees = category(nearby.code) === category(usual);
    if (!(nearby.sure || agrees)) doubts.push("site-unknown");
    if (nearby.rivals.length > 0 || unknownPrefix) doubts.push("code-uncertain");
    return { code: refine(nearby.code), rivals: nearby.rivals };
  }
  doubts.push("site-unknown");
  return usual ? { code: refine(usual), rivals: OTHER_USUAL_SITES[entity.group] ?? [] } : undefined;
}

export function canArise({ behaviour, group }: Entity, { code }: Site): boolean {
  // Cancer in a lymph node has come from somewhere else.
  if (code === LYMPH_NODES) return behaviour !== "malignant";
  return !(["carcinoma", "urothelial"].includes(group) && NO_CARCINOMA.test(code));
}

function isUnknownPart(piece: Piece, index: number, pieces: Piece[]): boolean {
  const [before, after] = [pieces[index - 1], pieces[index + 1]];
  const touchesOrgan = (piece.fused && before && isOrgan(before)) || (after?.fused && isOrgan(after));
  return piece.match === "none" && touchesOrgan === true;
}

function holdsNodes({ senses }: Piece): boolean {
  return senses.region !== undefined || /^C(38|48|49)/.test(senses.organ?.code ?? "");
}

function isOrgan({ senses }: Piece): boolean {
  return senses.organ !== undefined;
}

function kindOf(entity: Entity, phrase: Phrase, hasSite: boolean, hasBehaviour: boolean): Mention["kind"] {
  if (entity.kind === "tumor") return hasSite || hasBehaviour ? "tumor" : "bare";
  if (entity.kind === "mass")
    return hasBehaviour && phrase.words.some((word) => has(word, "malignant") || (hasSite && has(word, "benign")))
      ? "tumor"
      : "mass";
  if (entity.kind !== "cancer") return entity.kind;
  const described = phrase.words.some(
    (word) =>
      has(word, "histology") ||
      has(word, "metastatic") ||
      word.pieces.some((piece, index) => piece.match === "none" && word.pieces[index + 1]?.senses.entity),
  );
  return hasSite || hasBehaviour || described ? "entity" : "bare";
}

function coding(code: string, alternatives: string[], doubts: CodingDoubt[]): Coding {
  const icd10 = category(code);
  return {
    icd10,
    icd10Full: code,
    alternatives: [...new Set(alternatives.map(category))].filter((other) => other !== icd10),
    doubts: [...new Set(doubts)],
  };
}
