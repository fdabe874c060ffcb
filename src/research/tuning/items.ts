import { readByRules } from "../../extraction/draft.js";
import { evidenceAt } from "../../extraction/evidence.js";
import { dateCandidates } from "../../extraction/guided/candidates.js";
import { type Excerpt, holds, narrow } from "../../extraction/guided/excerpt.js";
import type { Readers } from "../../extraction/guided/extractor.js";
import { tumorExcerpt } from "../../extraction/guided/passages.js";
import type { GuidedPrompts, QuestionName } from "../../extraction/guided/prompts.js";
import { chooseDate, chooseSite, confirmTumor, listQuestion, listTumors } from "../../extraction/guided/questions.js";
import { siteCandidates } from "../../extraction/guided/sites.js";
import type { Ask } from "../../extraction/method.js";
import { partsThatFit } from "../../extraction/parts.js";
import type { Annotation } from "../../fields/annotation.js";
import type { Reading } from "../../text/reading.js";
import { overlap, type Span } from "../../text/spans.js";
import { findTargets, type Named, type Targets } from "./targets.js";

/** One thing to ask about a document, with a known answer. */
export interface Item {
  /** The right answer, in the words that the model should use. */
  expected: string;
  /** Where in the letter it is decided. */
  focus: Span;
  /** For yes/no questions, in the order asked: whether yes is right. */
  truths: boolean[];
  /** `answer` is equal for answers that mean the same; `given` is in the model's words, where those differ. */
  put(prompts: GuidedPrompts, ask: Ask): Promise<{ right: boolean; answer: string; given?: string }>;
}

export type Items = Record<QuestionName, Item[]>;

/** Room beside the text for the longest question, and for a rewritten system message. */
const SPARE_TOKENS = 600;
/** A list that outgrows its tumors is wrong already, so it is not waited for. */
const LIST_TOKENS = { least: 8, perTumor: 32 };

export async function itemsOf(
  { model, prompts, coding }: Readers,
  reading: Reading,
  annotation: Annotation,
): Promise<Items> {
  const findings = readByRules(reading, coding);
  const targets = findTargets(reading, findings, annotation, coding);
  // The model also sees an annotated tumor that the rules passed over.
  const annotated = targets.tumors.map(({ label, mentions }) => ({
    label,
    reason: "model-only" as const,
    evidence: evidenceAt(reading, mentions[0]),
  }));
  const whole = tumorExcerpt(reading, { ...findings, setAside: [...findings.setAside, ...annotated] });
  const spans = await partsThatFit(model, whole.text, [{ start: 0, end: whole.text.length }], (text) => [
    { ...listQuestion(prompts, text), maxTokens: SPARE_TOKENS },
  ]);
  const parts = spans.map((span) => narrow(whole, span));
  const about = <T extends Named>(all: T[], toItem: (one: T, excerpt: Excerpt) => Omit<Item, "focus"> | null): Item[] =>
    all.flatMap((one) => {
      const excerpt = parts.find((part) => holds(part, one.mentions[0]));
      const item = excerpt && toItem(one, excerpt);
      return item ? [{ ...item, focus: one.mentions[0] }] : [];
    });
  const confirm = (all: Named[], isTumor: boolean): Item[] =>
    about(all, ({ label }, excerpt) => ({
      expected: isTumor ? "Ja" : "Nein",
      truths: [isTumor],
      put: async (prompts, ask) => {
        const { value } = await confirmTumor({ ask, prompts, excerpt }, label);
        return { right: value === isTumor, answer: value ? "Ja" : "Nein" };
      },
    }));

  return {
    diagnoses: [listItem(reading.text, parts, targets)],
    confirm: [...confirm(targets.tumors, true), ...confirm(targets.others, false)],
    code: about(targets.tumors, ({ label, mentions, codes, icd10 }, excerpt) => {
      const sites = siteCandidates(reading.text, mentions[0], codes);
      const titles = new Map([...sites.all].map(([title, code]) => [code, title]));
      const expected = titles.get(icd10);
      // No answer can be right where the lexicon has given the tumor another behaviour.
      if (!expected) return null;
      return {
        expected,
        truths: [],
        put: async (prompts, ask) => {
          const { value } = await chooseSite({ ask, prompts, excerpt }, label, sites);
          return { right: value === icd10, answer: titles.get(value) ?? value };
        },
      };
    }),
    date: about(targets.tumors, ({ label, mentions, firstDiagnosis }, excerpt) => {
      const shown = findings.dates.filter((date) => holds(excerpt, date));
      const dates = dateCandidates(reading.text, shown, mentions);
      const truth = dates.find(({ value }) => value === firstDiagnosis);
      // No wording matters where there is no choice, or where the right date is not among the choices.
      if (dates.length === 0 || (firstDiagnosis !== null && !truth)) return null;
      // Nor where the question would be the same for two tumors.
      if (targets.tumors.some((other) => other.label === label && other.firstDiagnosis !== firstDiagnosis)) return null;
      return {
        expected: truth?.written ?? "unbekannt",
        truths: prompts.datePrompt === "verify" ? dates.map((date) => date === truth) : [],
        put: async (prompts, ask) => {
          const { value } = await chooseDate({ ask, prompts, excerpt }, label, dates);
          return { right: (value?.value ?? null) === firstDiagnosis, answer: value?.written ?? "unbekannt" };
        },
      };
    }),
  };
}

/** A list is right if it names every annotated tumor and nothing else. */
function listItem(text: string, parts: Excerpt[], { tumors, unplaced, optional, others }: Targets): Item {
  const most = LIST_TOKENS.least + LIST_TOKENS.perTumor * (tumors.length + unplaced + optional.length);
  const meets = (places: Span[], mentions: Span[]): boolean =>
    places.some((place) => mentions.some((mention) => overlap(place, mention)));
  const allowed = [...tumors.flatMap(({ mentions }) => mentions), ...optional];
  const barred = others.flatMap(({ mentions }) => mentions);
  // A copied line may name a tumor, and with it one that is ruled out.
  const isAllowed = (places: Span[]): boolean =>
    places.some((place) => meets([place], allowed) && !meets([place], barred));
  const wanted = [...tumors.map(({ label }) => label), ...Array.from({ length: unplaced }, () => "(ein Tumor)")];
  return {
    expected: wanted.join("\n") || "keine",
    focus: tumors[0]?.mentions[0] ?? parts[0]?.pieces[0] ?? { start: 0, end: 0 },
    truths: [],
    put: async (prompts, ask) => {
      const said: string[] = [];
      const askBriefly: Ask = async (question) => {
        const answer = await ask({ ...question, maxTokens: Math.min(question.maxTokens, most) });
        said.push(answer.text);
        return answer;
      };
      const listed: Span[][] = [];
      for (const excerpt of parts) {
        const { wordings, problem } = await listTumors({ ask: askBriefly, prompts, excerpt });
        if (problem) return { right: false, answer: problem, given: said.join("\n") };
        listed.push(...wordings);
      }
      const named = tumors.map(({ mentions }) => meets(listed.flat(), mentions));
      const further = new Set(
        listed.filter((places) => !isAllowed(places)).map(([place]) => text.slice(place?.start, place?.end)),
      );
      const right = named.every(Boolean) && further.size === unplaced;
      return { right, answer: JSON.stringify([named, [...further].sort()]), given: said.join("\n") };
    },
  };
}
