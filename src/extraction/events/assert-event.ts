// Whether words tell of something that has happened. The events' own table decides, and else that of the tumors.
import { assert, ASSERTIONS as OF_TUMORS } from "../../text/assertion.js";
import { oncePer } from "../../text/remember.js";
import type { Sentence } from "../../text/sentences.js";
import { countWhile, overlap, spanAround } from "../../text/spans.js";
import { type Pattern, patternCompiler } from "../../text/token-patterns.js";
import { has, type Token } from "../../text/tokens.js";
import { choice, isDoubtful, readTable } from "../../text/word-list.js";
import type { Anchor } from "./anchor.js";
import type { Chronicle } from "./chronicle.js";
import { indexIn, within } from "./layout.js";
import { EVENT_ROLES } from "./vocabulary.js";

/** `data/events/assertions.tsv` explains these. */
const ASSERTIONS = [...OF_TUMORS, "plan", "refusal"] as const;
const TRAITS = [
  "own",
  "treatment",
  "finding",
  "meeting",
  "dying",
  "sampling",
  "short",
  "in-plan",
  "in-family-history",
  "in-margin",
];
const FAMILIES: Record<Anchor["kind"], string> = {
  ...{ operation: "treatment", radiotherapy: "treatment", "systemic-therapy": "treatment" },
  ...{ stage: "finding", metastasis: "finding", course: "finding" },
  ...{ histology: "sampling", board: "meeting", death: "dying" },
};

export interface EventAssertion {
  assertion: (typeof ASSERTIONS)[number];
  /** The cue may well mislead, so the scorer has the last word. */
  isWeak: boolean;
  isRuledOut: boolean;
}

let table: (Pick<EventAssertion, "assertion" | "isWeak"> & { pattern: Pattern; family: string })[] | undefined;

function loadTable(): NonNullable<typeof table> {
  const compile = patternCompiler([...TRAITS, ...EVENT_ROLES]);
  return readTable("events/assertions").map((row) => ({
    assertion: choice(row, 0, ASSERTIONS),
    isWeak: isDoubtful(row, 0),
    family: choice(row, 1, ["any", ...new Set(Object.values(FAMILIES))]),
    pattern: compile(row, 2),
  }));
}

const rolesOfTokens = oncePer(({ terms }: Chronicle) =>
  oncePer((sentence: Sentence) => {
    const roles = new Map<Token, Set<string>>();
    for (const term of within(terms, sentence)) {
      const first = countWhile(sentence.tokens, ({ end }) => end <= term.start);
      for (const token of sentence.tokens.slice(first, first + 6).filter((one) => overlap(one, term)))
        roles.set(token, (roles.get(token) ?? new Set()).add(term.role));
    }
    return roles;
  }),
);

const hasCue = oncePer(({ tokens }: Sentence) =>
  tokens.some(
    (token) =>
      token.text === "?" ||
      has(
        token,
        "negation",
        "not",
        "ruled-out",
        "denial",
        "suspicion",
        "suspicion-after",
        "hypothesis",
        "hypothesis-after",
        "relative",
      ),
  ),
);

export function assertEvent(chronicle: Chronicle, anchor: Anchor): EventAssertion {
  const found = byTables(chronicle, anchor);
  const { assertion } = found;
  const isNotice = anchor.kind === "death" && assertion === "family" && isNoticeOfDeath(chronicle, anchor);
  // The letter that confirms a suspected metastasis may never come, so staff are to see the suspicion.
  const isSuspectedSpread = assertion === "suspicion" && anchor.stated.site !== undefined && anchor.form !== "lesion";
  const isWeak = found.isWeak || isNotice || isSuspectedSpread;
  const isAffirmed = assertion === "affirmation" || assertion === "history" || assertion === "unclear";
  return { assertion, isWeak, isRuledOut: !isAffirmed && !isWeak };
}

/** A notice is about the patient, whoever else it names. A relative's death is seldom given with its day. */
function isNoticeOfDeath({ head, sentences, times }: Chronicle, anchor: Anchor): boolean {
  const sentence = sentences[indexIn(sentences, anchor.head)];
  if (head.subject === "death") return true;
  if (!sentence || sentence.section?.kind === "family-history") return false;
  return within(times, sentence).some(({ value }) => value.length === 10);
}

function byTables(chronicle: Chronicle, anchor: Anchor): Pick<EventAssertion, "assertion" | "isWeak"> {
  table ??= loadTable();
  const { kind, head, start, end } = anchor;
  const sentence = chronicle.sentences[indexIn(chronicle.sentences, head)];
  if (!sentence || head.start >= sentence.end) return { assertion: "name", isWeak: false };
  const at = countWhile(sentence.tokens, (token) => token.end <= head.start);
  const roles = rolesOfTokens(chronicle)(sentence);
  const traits = [
    spanAround(chronicle.plans, head) && "in-plan",
    `in-${sentence.section?.kind}`,
    head.end - head.start <= 3 && anchor.isWeak && "short",
  ];
  const is = (trait: string, token: Token): boolean =>
    trait === "own" ? overlap(token, anchor) : traits.includes(trait) || (roles.get(token)?.has(trait) ?? false);
  const subject = { tokens: sentence.tokens, at, is };
  const row = table.find(({ family, pattern }) => (family === "any" || family === FAMILIES[kind]) && pattern(subject));
  if (row) return row;
  if (kind === "death" || kind === "board" || !hasCue(sentence)) return { assertion: "affirmation", isWeak: false };
  const general = assert({ start, end, sentence, at }, kind === "metastasis" ? ["metastasis"] : []);
  // That table is made for tumors. A treatment or a biopsy is not what a suspicion in its sentence is about.
  const isOfTumor =
    FAMILIES[kind] !== "finding" && (general.assertion === "suspicion" || general.assertion === "hypothesis");
  return { assertion: general.assertion, isWeak: general.isWeak || isOfTumor || general.assertion === "family" };
}
