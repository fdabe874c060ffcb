import { type Judged, type Judgement, judge } from "./judgement.js";

export interface Share {
  /** Null where `of` is 0. */
  value: number | null;
  count: number;
  of: number;
}

export interface Scores {
  documents: number;
  failed: number;
  /** Over all documents, failed ones included. */
  fullyRight: Share;
  steps: { diagnoses: Share; codes: Share; dates: Share };
}

export function score(judged: Judged[]): Scores {
  const judgements = judged.map(judge);
  const share = (outcomes: (judgement: Judgement) => boolean | boolean[]): Share => {
    const all = judgements.flatMap(outcomes);
    const count = all.filter(Boolean).length;
    return { value: all.length > 0 ? count / all.length : null, count, of: all.length };
  };
  return {
    documents: judged.length,
    failed: judged.filter(({ result }) => result.status === "failed").length,
    fullyRight: share((judgement) => judgement.fullyRight),
    steps: {
      diagnoses: share((judgement) => judgement.presenceRight),
      codes: share((judgement) => judgement.codesRight),
      dates: share((judgement) => judgement.datesRight),
    },
  };
}
