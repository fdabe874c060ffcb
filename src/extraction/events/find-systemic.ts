// Drugs, regimens and words such as `Chemotherapie` that stand together name one therapy.
import { has } from "../../text/tokens.js";
import { type Anchor, anchorAt } from "./anchor.js";
import { assertEvent } from "./assert-event.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { between, indexIn, within } from "./layout.js";
import { type Term, vocabulary } from "./vocabulary.js";

/** In characters: the most that stands between two drugs of one therapy, such as a dose and its days. */
const WIDEST_GAP = 70;
/** Types that are a therapy of their own, whatever stands beside them. */
const ALONE = ["SZ", "AS", "WS", "WW"];

export function findSystemicTherapies(chronicle: Chronicle): Anchor[] {
  const runs: Term[][] = [];
  for (const term of chronicle.terms) {
    if (term.role !== "substance" && term.role !== "regimen" && term.role !== "systemic") continue;
    const run = runs.at(-1);
    if (run && goesOn(chronicle, run, term)) run.push(term);
    else runs.push([term]);
  }
  return runs
    .filter((run) => run.some((term) => typesOf(term)[0] !== "with" || term.role === "regimen"))
    .map(toAnchor(chronicle));
}

function goesOn(chronicle: Chronicle, run: Term[], term: Term): boolean {
  const last = run.at(-1) as Term;
  const gap = between(last, term);
  if (term.start < last.end) return true;
  if (gap.end - gap.start > WIDEST_GAP || indexIn(chronicle.sentences, last) !== indexIn(chronicle.sentences, term))
    return false;
  const [before, own] = [last, term].map((one) => typesOf(one).find((type) => ALONE.includes(type)));
  if (before !== own || termsIn(chronicle, gap, "sequence", "stop", "refusal", "other-purpose").length > 0)
    return false;
  const tokens = tokensIn(chronicle, gap);
  if (tokens.some((token) => has(token, "negation", "not") || (has(token, "or") && term.role !== "systemic")))
    return false;
  const isNamed = term.role !== "systemic" && run.some(({ role }) => role !== "systemic");
  if (isNamed && (within(chronicle.times, gap).length > 0 || tokens.some((token) => has(token, "verb")))) return false;
  const isReal = (one: Term): boolean => assertEvent(chronicle, anchorAt("systemic-therapy", one)).isRuledOut;
  return tokens.every(({ text }) => text !== ",") || isReal(last) === isReal(term);
}

function substancesOf({ role, value }: Term): string[] {
  if (role === "systemic") return [];
  return role === "substance" ? [value] : (vocabulary().substancesOfRegimen.get(value) ?? []).filter(Boolean);
}

function typesOf(term: Term): string[] {
  if (term.role === "systemic") return term.value.split(" ").filter(Boolean);
  return substancesOf(term).map((name) => vocabulary().typeOfSubstance.get(name) ?? "SO");
}

const MIXED = { CH: "C", IM: "I", ZS: "Z" };

/** The code of oBDS for these types together. It has none for a mix with hormones, so there the rest decides. */
export function therapyTypeOf(types: string[]): string | undefined {
  const mixed = Object.entries(MIXED).filter(([type]) => types.includes(type));
  if (mixed.length > 1) return mixed.map(([, letter]) => letter).join("");
  return mixed[0]?.[0] ?? types.find((type) => type === "HO") ?? types.find((type) => type !== "with");
}

const toAnchor =
  ({ text }: Chronicle) =>
  (run: Term[]): Anchor => {
    const named = run.filter(({ role }) => role !== "systemic");
    const [first, last] = [run[0] as Term, run.at(-1) as Term];
    const span = { start: first.start, end: Math.max(first.end, last.end) };
    const regimen = named.find(({ role }) => role === "regimen");
    const substances = [...new Set(named.flatMap(substancesOf))].sort((a, b) => a.localeCompare(b, "de"));
    const types = (substances.length > 0 ? named : run).flatMap(typesOf);
    const type = therapyTypeOf(types);
    const drugs = { start: named[0]?.start ?? 0, end: named.at(-1)?.end ?? 0 };
    const form = substances.length > 0 ? "drug" : type ? "type" : "bare";
    return {
      ...anchorAt("systemic-therapy", span, type === "SO" ? "supportive" : form),
      head: first,
      isWeak: run.every((term) => term.isWeak || typesOf(term)[0] === "with"),
      suits: named.find(({ suits }) => suits)?.suits ?? null,
      stated: {
        ...(substances.length > 0 && { substances: { ...drugs, value: substances } }),
        ...(regimen && {
          protocol: { ...regimen, value: text.slice(regimen.start, regimen.end).replace(/\s+/g, " ") },
        }),
        ...(type && {
          therapyType: { ...span, value: type, isDoubtful: run.flatMap(typesOf).includes("HO") && type !== "HO" },
        }),
      },
    };
  };
