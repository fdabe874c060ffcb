import type { Disease, Sense } from "./lexicon.js";

/** Positions are those of the sentence's tokens, and `last` is included. */
export interface Stretch {
  first: number;
  last: number;
}

export interface Name extends Stretch, Sense {
  /** The position of its noun. */
  head: number;
  /** With the words that its code rests on. */
  quoted?: Stretch;
  /** `unread`: an entry of a list that resembles no wording closely enough for the rules. */
  source: "lexicon" | "catalog" | "written" | "resembling" | "unread";
  /** The lexicon's entry, unless the words around it have told its kind. */
  general?: Disease;
  kindOf?: Disease;
  isUncertain?: boolean;
  /** It is over, and has no code for what it left behind. */
  isPast?: boolean;
  /** It was treated, which may have ended it. */
  wasTreated?: boolean;
}

/** In tokens: how far from a disease the words that tell its kind may stand. */
export const [BEFORE, AFTER] = [5, 9];
