// All that a document states about events of one kind.
import type { EventKind } from "../../../fields/events/event.js";
import { findMorphologies, findTopographies } from "../../../oncology/icdo.js";
import { findPerformance } from "../../../oncology/performance.js";
import { findInvasions, findStages } from "../../../oncology/stage-systems.js";
import { matchesOf } from "../../../text/matches.js";
import { oncePer, oncePerWord } from "../../../text/remember.js";
import { overlap, type Stated } from "../../../text/spans.js";
import { has } from "../../../text/tokens.js";
import { type Chronicle, tokensIn } from "../chronicle.js";
import { around, nearest } from "../layout.js";
import { codeOf } from "../link-tumor.js";
import type { EventRole, Term } from "../vocabulary.js";
import { findCauses, findEndReasons } from "./causes.js";
import { findCoreShares, findCounts } from "./counts.js";
import { findDoses } from "./doses.js";
import { findMeasures, findReceptors } from "./measures.js";
import { type Statement, statement } from "./statement.js";

type Finder = (chronicle: Chronicle) => Statement[];

const OPS = /(?<![\p{L}\d.-])5-\d\d[\da-z](?:\.[\da-z]{1,2})?(?![\p{L}\d])/gu;
/** What the wording of a value says when it is denied. Any other denied wording says nothing. */
const DENIED: Record<string, string> = { "ulceration J": "N", "ras M": "W", "complications any": "N" };

const FINDERS: Record<EventKind, Finder[]> = {
  histology: [
    morphologies,
    ({ text }) => keyed("topography", findTopographies(text)),
    ({ letter }) => [...keyed("grading", letter.details.grading), ...keyed("gleason", letter.details.gleason)],
    ...[findCounts, findCoreShares, findMeasures, findReceptors],
    listed("grading", "tmeQuality", "ras", "ulceration"),
  ],
  stage: [
    ({ text }) => findInvasions(text).map((one) => statement(one.key, one, one.value)),
    stages,
    findMeasures,
    listed("menopause"),
  ],
  metastasis: [],
  operation: [
    ({ letter }) => keyed("residual", letter.details.residual),
    ({ text }) =>
      matchesOf(OPS, text).map(({ 0: code, index }) =>
        statement("ops", { start: index, end: index + code.length }, [code]),
      ),
    listed("intention", "complications", "residual"),
  ],
  radiotherapy: [findDoses, findEndReasons, listed("intention", "relation", "application", "target")],
  "systemic-therapy": [findEndReasons, listed("intention", "relation")],
  course: [({ text }) => keyed("performance", findPerformance(text)), findMeasures],
  board: [listed("boardType")],
  death: [findCauses],
};

/** In text order. */
export const statementsOf = oncePer((chronicle: Chronicle) =>
  oncePerWord((kind) =>
    FINDERS[kind as EventKind].flatMap((find) => find(chronicle)).sort((a, b) => a.start - b.start),
  ),
);

function keyed(key: string, stated: Stated[]): Statement[] {
  return stated.map((one) => statement(key, one, one.value));
}

/** The values of a word list whose role is their key. */
function listed(...roles: EventRole[]): Finder {
  return (chronicle) =>
    roles.flatMap(chronicle.termsOf).flatMap((term) => {
      const value = isDenied(chronicle, term) ? DENIED[`${term.role} ${term.value}`] : term.value;
      const suits = term.suits && chronicle.tumors.some((tumor) => term.suits?.(codeOf(tumor)));
      return value && value !== "any"
        ? statement(term.role, term, value, "in words", ...(suits ? ["suits a tumor"] : []))
        : [];
    });
}

/** `keine Ulzeration`, `Ulzeration: nein`. */
function isDenied(chronicle: Chronicle, term: Term): boolean {
  const clause = around(chronicle.clauses, term);
  const before = tokensIn(chronicle, { start: Math.max(clause.start, term.start - 32), end: term.start }).slice(-3);
  const after = tokensIn(chronicle, { start: term.end, end: Math.min(clause.end, term.end + 40) });
  const isAnswered = term.value === "any" || after[0]?.text === ":" || term.role === "ulceration";
  return (
    before.slice(term.value === "any" ? 0 : -2).some((token) => has(token, "negation", "not")) ||
    (isAnswered && after.slice(0, term.value === "any" ? 6 : 2).some((token) => has(token, "denial", "not")))
  );
}

function morphologies({ text, letter, tumors }: Chronicle): Statement[] {
  return findMorphologies(text, tumors.map(codeOf)).flatMap((found) => {
    const mention = nearest(letter.mentions, found, 2).find(({ head }) => overlap(head, found));
    if (mention && mention.status !== "affirmed") return [];
    return [
      statement(
        "morphology",
        { ...found, isDoubtful: found.form === "general" },
        found.value,
        `wording is ${found.form}`,
      ),
    ];
  });
}

function stages({ text }: Chronicle): Statement[] {
  return findStages(text).flatMap((stage) =>
    stage.system === null || stage.system === "UICC"
      ? statement("uicc", stage, stage.value, stage.system ? "named system" : "unnamed system")
      : [statement("system", stage, stage.system), statement("systemStage", stage, stage.value)],
  );
}
