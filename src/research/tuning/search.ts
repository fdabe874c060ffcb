import { sort } from "d3-array";
import type { GuidedPrompts } from "../../extraction/guided/prompts.js";
import { sha256 } from "../../files/hash.js";
import type { LanguageModel } from "../../model/language-model.js";
import { countRight, type Outcome } from "./bench.js";
import type { Draft, Drafts } from "./draft.js";
import { race, type Track } from "./race.js";
import { faultOf, quoteGuard, type Rejection } from "./rejection.js";
import { type OptimizerPrompts, type Part, rewrite } from "./rewrite.js";

export interface Candidate {
  /** 0 for the starting prompt and the styles. */
  round: number;
  /** `start`, a style, or the part that was rewritten. */
  origin: string;
  /** Null where it quotes a patient. */
  draft: Draft | null;
  /** On the search part. `asked` is below `of` where it could no longer win. Null where it was rejected. */
  score: { right: number; asked: number; of: number } | null;
  /** `kept`: it was the best so far. */
  verdict: "kept" | "no-better" | Rejection;
}

export interface Search extends Omit<Track, "model"> {
  drafts: Drafts;
  start: GuidedPrompts;
  optimizer: OptimizerPrompts;
  rounds: number;
  seed: number;
  /** Opening one model closes the other. */
  open(role: "reader" | "optimizer"): Promise<LanguageModel>;
  onCandidate(candidate: Candidate): Promise<void>;
}

export interface Leader {
  draft: Draft;
  prompts: GuidedPrompts;
  outcomes: Outcome[];
}

const SCORES_SHOWN = 4;

/** Every choice follows from the seed and from stored answers, so a search that is begun again takes the same path. */
export async function searchPrompts(search: Search): Promise<Leader> {
  const { drafts, optimizer, bench, seed } = search;
  const run = async (entrants: GuidedPrompts[], leader?: Outcome[]): Promise<Outcome[][]> =>
    race({ ...search, model: await search.open("reader") }, entrants, leader);
  const [first = []] = await run([search.start]);
  const of = first.length;
  let best: Leader = { draft: drafts.start, prompts: search.start, outcomes: first };
  const scores: string[] = [];
  const record = (round: number, origin: string, { draft, outcomes }: Leader): Promise<void> => {
    const score = { right: countRight(outcomes), asked: outcomes.length, of };
    scores.push(score.asked < of ? `höchstens ${of - score.asked + score.right}` : String(score.right));
    return search.onCandidate({ round, origin, draft, score, verdict: draft === best.draft ? "kept" : "no-better" });
  };
  await record(0, "start", best);

  const tried = new Set([JSON.stringify(drafts.start)]);
  const consider = async (
    round: number,
    proposals: { origin: string; draft: Draft; fault: Rejection | null }[],
  ): Promise<void> => {
    const entrants: (Omit<Leader, "outcomes"> & { origin: string })[] = [];
    for (const { origin, draft, fault } of proposals) {
      const prompts = fault ? null : await drafts.compile(draft);
      if (prompts && !tried.has(JSON.stringify(draft))) entrants.push({ origin, draft, prompts });
      else {
        const verdict = fault ?? (prompts ? "tried-before" : "breaks-notation");
        await search.onCandidate({
          round,
          origin,
          draft: fault === "quotes-patient" ? null : draft,
          score: null,
          verdict,
        });
      }
      if (prompts) tried.add(JSON.stringify(draft));
    }
    if (entrants.length === 0) return;
    const results = await run(
      entrants.map(({ prompts }) => prompts),
      best.outcomes,
    );
    for (const [at, { origin, ...entrant }] of entrants.entries()) {
      const scored = { ...entrant, outcomes: results[at] ?? [] };
      if (scored.outcomes.length === of && countRight(scored.outcomes) > countRight(best.outcomes)) best = scored;
      await record(round, origin, scored);
    }
  };
  const styled = optimizer.styles.map(([origin, sentence]) => ({
    origin,
    draft: { ...drafts.start, instruction: `${drafts.start.instruction}\n${sentence}` },
    fault: null,
  }));
  if (countRight(first) < of) await consider(0, styled);

  const quotes = quoteGuard(
    search.subjects.map(({ reading }) => reading.text),
    [...Object.values(drafts.start), ...Object.values(optimizer.templates), ...optimizer.styles.flat()],
  );
  const parts: Part[] = drafts.start.system ? ["instruction", "system"] : ["instruction"];
  const shown: Outcome["item"][] = [];
  for (let round = 1; round <= search.rounds; round++) {
    const mistakes = best.outcomes.filter(({ right }) => !right);
    const timesShown = ({ item }: Outcome): number => shown.filter((other) => other === item).length;
    const lot = (one: Outcome): string => sha256(`${seed} ${round} ${one.subject.index} ${one.item.focus.start}`);
    const [mistake] = sort(mistakes, timesShown, lot);
    if (!mistake) break;
    shown.push(mistake.item);
    bench.disclose(mistake.subject);
    const feedback = { mistake, scores: scores.slice(-SCORES_SHOWN), best: `${countRight(best.outcomes)} von ${of}` };
    // Both parts are rewritten before either is scored, so that the models change places once a round.
    const ask = bench.ask(await search.open("optimizer"), mistake.subject);
    const rewritten: { part: Part; text: string; isCutOff: boolean }[] = [];
    for (const part of parts)
      rewritten.push({ part, ...(await rewrite(ask, optimizer, feedback, part, best.draft[part])) });
    for (const { part, text, isCutOff } of rewritten) {
      const flaw = isCutOff ? "cut-off" : faultOf(text, best.draft[part]);
      const fault = quotes(text, mistake.subject.reading.text) ? "quotes-patient" : flaw;
      await consider(round, [{ origin: part, draft: { ...best.draft, [part]: text }, fault }]);
    }
  }
  return best;
}
