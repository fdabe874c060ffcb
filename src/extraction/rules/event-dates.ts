import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting, TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import {
  isStrange,
  isTreatment,
  type Neighbour,
  neighbour,
  sightingsIn,
  tokensAfter,
  tokensBefore,
  until,
} from "./neighbours.js";
import { type Owner, own } from "./owner.js";

/** The date is an event's. A biopsy can still give the diagnosis its date, and a treatment a limit to it. */
export function eventOwner(letter: Letter, date: TokenPosition, event: Neighbour): Owner | null {
  const [first, last] = date.at < event.at ? [date, event] : [event, date];
  const following = until(tokensAfter(last), ({ kind }) => kind === "date");
  const result = sightingsIn(letter, following).find(isResult);
  const earlier = sightingsIn(letter, tokensBefore(event)).findLast(isNamedTumor);
  const context = letter.contexts.get(date.sentence);
  const subject = earlier ?? context?.topic;

  if (has(event.token, "biopsy")) {
    const clause = [
      ...until(tokensBefore(first, 6).reverse(), (token) => isMark(token, ",;")),
      ...date.sentence.tokens.slice(first.at, last.at + 1),
      ...until(following, (token) => isMark(token, ",;")),
    ];
    return biopsyOwner(letter, clause, result, subject);
  }
  const canFind = isTreatment(event.token) || has(event.token, "examination");
  if (canFind && tokensBefore(first, 4).some((token) => has(token, "incidental"))) return own(subject, "biopsy", true);
  if (has(event.token, "tumor-therapy") && (earlier || context?.nested)) return own(subject, "treatment");
  // "03/2019 TUR-B: Urothelkarzinom" may be how the tumor was found; "TUR-B bei Urothelkarzinom" is not.
  if (!result || result.footing === "known" || has(event.token, "disease", "course", "later-state")) return null;
  const governor = neighbour(letter, result, -1);
  const isProved = tokensBefore(result, 6).some((token) => has(token, "proof", "biopsy"));
  const isObject =
    governor.at === last.at && tokensAfter(last, 1).some((token) => has(token, "definite", "indefinite"));
  return (governor.linked && !isProved) || isObject || has(governor.token, "course") ? null : own(result, "unclear");
}

function isResult(sighting: Sighting): boolean {
  return isNamedTumor(sighting) || (sighting.kind === "bare" && sighting.status === "affirmed");
}

function biopsyOwner(
  letter: Letter,
  clause: Token[],
  result: Sighting | undefined,
  subject: Sighting | null | undefined,
): Owner | null {
  const isLater = clause.some(
    (token) => has(token, "course", "later-state") || letter.sightingAt.get(token)?.kind === "metastasis",
  );
  if (isLater || (!result && clause.some((token) => has(token, "negation", "not", "pending")))) return null;
  const proves = clause.some((token) => has(token, "proof"));
  const isFirst = clause.some((token) => has(token, "diagnosis") || /^erst/i.test(token.text));
  if (!result) {
    const isStaged = clause.some(({ kind }) => kind === "stage");
    return proves || isStaged ? own(subject, "biopsy", !proves || clause.some(isStrange)) : own(subject, "unclear");
  }
  if (result.footing === "known") return own(result, proves ? "biopsy" : "unclear");
  return own(result, "biopsy", !(proves && isFirst));
}
