import { groups } from "d3-array";
import type { LearntMention } from "../extraction/rules/learnt.js";
import { codeWording } from "../oncology/code-wording.js";
import { findMentions } from "../oncology/find-mentions.js";
import type { Senses } from "../oncology/lexicon/senses.js";
import { defaultLexicon } from "../oncology/lexicon.js";
import type { Mention } from "../oncology/mention.js";
import { readWords } from "../oncology/reading/words.js";
import { fullestCode } from "../oncology/registry-organs.js";
import { overlap, type Span } from "../text/spans.js";
import type { Entry, Vote } from "./entry.js";
import { isCoined, keyWords, MOST_WORDS } from "./wordings.js";

type Cast = Vote & { entry: Entry };

/** The share of votes that must agree, so that one slip among many does not count. */
const SETTLED = 0.9;
/** What may stand between a wording's words, beside a side. */
const PARTING = /[,;:()]|\n\s*\n|\n\s*[-•*]/;

/** The wordings that people have coded. */
export class Vocabulary {
  readonly #votes = new Map<string, Cast[]>();
  /** Those that somebody coded otherwise than the rules, and their first words. */
  readonly #taught = new Set<string>();
  readonly #beginnings = new Set<string>();

  add(entry: Entry): void {
    for (const vote of entry.votes) {
      const votes = this.#votes.get(vote.wording) ?? [];
      votes.push({ ...vote, entry });
      this.#votes.set(vote.wording, votes);
      if (!vote.isNews) continue;
      this.#taught.add(vote.wording);
      this.#beginnings.add(vote.wording.split(" ")[0] ?? "");
    }
  }

  /** The taught wordings in a text, as whole words and the longest first, by the entries that may be used. */
  recognise(text: string, mayUse: (entry: Entry) => boolean): LearntMention[] {
    if (this.#taught.size === 0) return [];
    const words = keyWords(text);
    const learnt: LearntMention[] = [];
    let known: Mention[] | undefined;
    for (const [at, first] of words.entries()) {
      if (!this.#beginnings.has(first.key) || first.start < (learnt.at(-1)?.end ?? 0)) continue;
      for (let run = words.slice(at, at + MOST_WORDS); run.length > 0; run = run.slice(0, -1)) {
        const wording = run.map(({ key }) => key).join(" ");
        const span = { start: first.start, end: run.at(-1)?.end ?? first.end };
        if (!this.#taught.has(wording) || PARTING.test(text.slice(span.start, span.end))) continue;
        const votes = (this.#votes.get(wording) ?? []).filter(({ entry }) => mayUse(entry));
        known ??= findMentions(text);
        const displaced = known.filter((mention) => overlap(mention.head, span));
        const mention = toMention(text, span, votes, displaced);
        if (!mention) continue;
        learnt.push(mention);
        break;
      }
    }
    return learnt;
  }
}

function toMention(text: string, span: Span, votes: Cast[], [found, ...further]: Mention[]): LearntMention | null {
  const wording = text.slice(span.start, span.end);
  // The commonest code, and of two as common the one given last.
  const camps = groups(votes.toReversed(), ({ code }) => code?.slice(0, 3)).sort((a, b) => b[1].length - a[1].length);
  const [icd10, agreeing = []] = camps.find(([code]) => code) ?? [];
  const teacher = agreeing.find(({ isNews }) => isNews) ?? votes.findLast(({ isNews }) => isNews);
  if (!icd10 || !teacher || votes.filter(({ code }) => code === null).length >= SETTLED * votes.length) return null;
  const isSettled = agreeing.length >= SETTLED * votes.length;

  const named = found?.kind === "entity" || found?.kind === "tumor" ? found.coding : undefined;
  const lexicon = named?.doubts.includes("site-unknown") ? undefined : named;
  // Further words have changed the lexicon's code, so this is not the wording that was coded.
  const alone = lexicon && codeWording(wording);
  if (lexicon && (!alone || fullestCode(lexicon) !== fullestCode(alone))) return null;
  if (isSettled && lexicon?.icd10 === icd10) return null;

  // Letters without a patient may all be the same patient's.
  const isRepeated = new Set(agreeing.map(({ entry }) => entry.patient)).size > 1;
  // `Adenokarzinom NOS`: the site may have come from the rest of each case.
  const namesNoSite = found !== undefined && !lexicon && /\s/.test(wording);
  const isDoubtful =
    !isSettled ||
    namesNoSite ||
    further.length > 0 ||
    isQualified(text, span, icd10) ||
    agreeing.every(({ isCut }) => isCut) ||
    Boolean(lexicon?.doubts.includes("behaviour-unknown")) ||
    !(isRepeated || isCoined(wording));
  const [full, ...otherFull] = new Set(agreeing.map(({ code }) => code));
  const others = [...camps.map(([code]) => code), lexicon?.icd10].flatMap((code) => code ?? []);
  const coding = {
    icd10,
    icd10Full: otherFull.length === 0 && full?.includes(".") ? full : null,
    alternatives: [...new Set(others)].filter((code) => code !== icd10),
    doubts: [],
  };
  return {
    start: Math.min(span.start, found?.start ?? span.start),
    end: Math.max(span.end, found?.end ?? span.end),
    head: span,
    kind: "entity",
    coding: lexicon?.icd10 === icd10 ? lexicon : coding,
    source: teacher.entry.source,
    isDoubtful,
    overrules: lexicon !== undefined && lexicon.icd10 !== icd10,
  };
}

const BEFORE = /(?:[\p{L}\p{M}]+[ \t]+){0,3}$/u;
const AFTER = /^(?:[ \t(,]+[\p{L}\p{M}.-]+){0,3}/u;
/** These also catch a site that the lexicon does not know. */
const [IN_COMPOUND, WITH_ATTRIBUTE] = [/\p{L}-$/u, /^(?:-|\s+(?:der|des|am|an|im|in)\s+)\p{L}/u];
const BEHAVIOURS: Senses["use"][] = ["in situ", "benign", "uncertain", "borderline"];
const REACH = 60;

/** Whether a compound, a site or a behaviour beside a learnt wording may make it another tumor than `icd10`. */
function isQualified(text: string, { start, end }: Span, icd10: string): boolean {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  if (IN_COMPOUND.test(before) || WITH_ATTRIBUTE.test(after)) return true;
  const qualifies = ({ organ, region, use }: Senses): boolean =>
    organ ? !organ.code.startsWith(icd10) : region !== undefined || BEHAVIOURS.includes(use);
  return [BEFORE.exec(before), AFTER.exec(after)]
    .flatMap((beside) => readWords(beside?.[0] ?? "", defaultLexicon()))
    .some(({ pieces }) => pieces.some(({ senses }) => qualifies(senses)));
}
