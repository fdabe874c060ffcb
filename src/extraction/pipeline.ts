// `rules` and `guided` are this one pipeline with different extractors.
import type { Findings } from "../fields/result.js";
import type { CodingOptions } from "../oncology/find-mentions.js";
import type { Calibration } from "./calibration.js";
import { readEvents } from "./events/read-events.js";
import { type Extractor, NO_PROPOSALS, type Proposal, type Proposals } from "./extractor.js";
import { analyse, type Letter } from "./letter.js";
import type { Ask, Method } from "./method.js";
import { rulesExtractor } from "./rules/extractor.js";
import { settle } from "./settle.js";

export async function collectProposals(letter: Letter, extractors: Extractor[], ask: Ask): Promise<Proposals> {
  let all = NO_PROPOSALS;
  for (const extractor of extractors) {
    const own = await extractor(letter, all, ask);
    all = {
      ...all,
      ...own,
      values: [...all.values, ...own.values],
      setAside: [...all.setAside, ...own.setAside],
      warnings: [...all.warnings, ...own.warnings],
    };
  }
  return all;
}

/** Looks again at the events that the rules have read. */
export type EventCheck = (
  letter: Letter,
  findings: Findings & Required<Pick<Findings, "events">>,
  proposals: Proposal[],
  ask: Ask,
) => Promise<Findings>;

export function pipeline(
  extractors: Extractor[],
  coding: CodingOptions,
  calibration: Calibration,
  checkEvents?: EventCheck,
): Method["read"] {
  return async (reading, ask, learnt): Promise<Findings> => {
    const letter = analyse(reading, { ...coding, learnt });
    const proposals = await collectProposals(letter, extractors, ask);
    const settled = settle(letter, proposals, calibration);
    const findings = (await proposals.secondLook?.(settled)) ?? settled;
    // Events point to tumors by their index, so they are read once the tumors stand.
    const whole = { ...findings, events: readEvents(letter, findings.tumors, { proposals: proposals.values }) };
    return checkEvents ? checkEvents(letter, whole, proposals.values, ask) : whole;
  };
}

export function rulesMethod(coding: CodingOptions): Method {
  const read = pipeline([rulesExtractor], coding, []);
  return { name: "rules", model: null, promptHash: null, settings: {}, notes: [], read };
}
