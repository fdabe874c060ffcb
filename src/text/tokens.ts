import type { Role } from "./cue-lists.js";
import { beginsPhrase, phraseAt, rolesOf } from "./cues.js";
import type { Span } from "./spans.js";
import { evenSpaces, LONGEST_RUN } from "./spelling.js";
import { split, unwrapped } from "./split.js";

/** A word, a cue of several words, a number, a punctuation mark, or a span that a caller has claimed. */
export interface Token extends Span {
  kind: "word" | "number" | "mark" | "date" | "stage" | "mention";
  text: string;
  roles: ReadonlySet<Role>;
  /** A hyphen makes one word of it and the token before it. */
  glued: boolean;
}

export interface Claim extends Span {
  kind: "date" | "stage" | "mention";
}

const NO_ROLES: ReadonlySet<Role> = new Set();
// biome-ignore format: a word list
const ENDINGS: Role[] = [
  "free", "ruled-out", "suspicion-after", "hypothesis-after", "institution-after", "course", "therapy", "worrying", "on-kidney", "side-of-kidney",
  "first-diagnosis", "history",
];

const IRREGULAR = /[\u0300-\u036F\u00A0\u2000-\u202F]| {2}/;

/** Tokens that touch a claim become one token. Of claims that overlap, the first counts. */
export function tokenize(text: string, claims: Claim[] = []): Token[] {
  const pending = claims.toSorted((a, b) => b.start - a.start);
  const tokens: Token[] = [];
  for (const { kind, start, end, text: written } of split(text)) {
    const roles = kind === "word" ? rolesOf(unwrapped(written)) : NO_ROLES;
    while ((pending.at(-1)?.end ?? Infinity) <= start) pending.pop();
    const claim = pending.at(-1);
    const last = tokens.at(-1);
    const glued = last !== undefined && text[last.end] === "-" && start - last.end <= 2;
    if (!claim || claim.start >= end) tokens.push({ kind, start, end, text: written, roles, glued });
    else if (last?.kind === claim.kind && last.end > claim.start) {
      last.end = end;
      last.text = text.slice(last.start, end);
      if (claim.kind === "mention")
        last.roles = new Set([...[...last.roles].filter((role) => role === "course"), ...endings(roles)]);
    } else {
      tokens.push({
        kind: claim.kind,
        start,
        end,
        text: written,
        roles: claim.kind === "mention" ? endings(roles) : NO_ROLES,
        glued,
      });
    }
  }
  const joined = joinPhrases(text, tokens);
  for (const token of joined) if (IRREGULAR.test(token.text)) token.text = evenSpaces(token.text).normalize("NFC");
  return joined;
}

/** What the end of a tumor's word adds to it: `Karzinomverdacht`, `Basaliomexzision`. */
function endings(roles: ReadonlySet<Role>): ReadonlySet<Role> {
  return roles.size === 0 ? NO_ROLES : new Set(ENDINGS.filter((role) => roles.has(role)));
}

function joinPhrases(text: string, tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const first = tokens[at] as Token;
    if (first.kind !== "word" || !beginsPhrase(first.text)) {
      joined.push(first);
      continue;
    }
    const places = [at];
    const phrase = phraseAt((offset) => {
      if (offset === places.length) places.push(nextWord(tokens, places[offset - 1] ?? at));
      const token = tokens[places[offset] ?? at];
      return token?.kind === "word" && token.start - first.end <= LONGEST_RUN ? token.text : null;
    });
    if (phrase) {
      at = places[phrase.length - 1] ?? at;
      if (isAbbreviated(tokens, at) && tokens[at]?.text.length === 1) at++;
      const end = tokens[at]?.end ?? first.end;
      const { kind, start, glued } = first;
      joined.push({ kind, start, end, text: text.slice(start, end), roles: phrase.roles, glued });
    } else joined.push(first);
  }
  return joined;
}

function nextWord(tokens: Token[], at: number): number {
  return isAbbreviated(tokens, at) ? at + 2 : at + 1;
}

/** Whether the token is followed by a full stop that may be an abbreviation's. */
export function isAbbreviated(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  const stop = tokens[at + 1];
  if (!token || stop?.text !== "." || stop.start - token.end > LONGEST_RUN) return false;
  return token.roles.has("abbreviation") || /(?:^|[^\p{L}\d])\p{L}{1,3}$/u.test(token.text.slice(-8).normalize("NFC"));
}

export function has(token: Token | undefined, ...roles: Role[]): boolean {
  if (token === undefined || token.roles.size === 0) return false;
  for (const role of roles) if (token.roles.has(role)) return true;
  return false;
}

export function isMark(token: Token | undefined, marks: string): boolean {
  return token?.kind === "mark" && marks.includes(token.text);
}

export function isSmallWord(token: Token | undefined): boolean {
  return has(token, "link", "turn", "and", "or", "definite", "indefinite", "preposition");
}

/** German capitalises nouns. Short words and those in capitals are more often scores and markers. */
export function isNoun(token: Token): boolean {
  return token.kind === "word" && /^\p{Lu}[\p{Ll}\p{M}]{3}/u.test(token.text) && !isSmallWord(token);
}

export function isLowerCase(token: Token | undefined): boolean {
  return token !== undefined && /^\p{Ll}/u.test(token.text);
}

/** Judged by its ending, since the first word of a line has a capital whatever it is. */
export function isAdjective({ text }: Pick<Token, "text">): boolean {
  return /(?:isch|lich|ig|iv|är|al|ell|iert|end|ös|ent|ant|ign|kut)(?:e[mnrs]?)?$|[^e]es$/.test(text);
}
