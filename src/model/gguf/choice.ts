// From the probabilities of tokens to those of choices.
import { sum } from "d3-array";
import type { LlamaModel, Token } from "node-llama-cpp";

/** Tokens below this probability cannot change a choice, and are not worth turning into text. */
const NEGLIGIBLE = 1e-6;

export type Vocabulary = Pick<LlamaModel, "tokenize" | "detokenize" | "isEogToken">;

/** A token that may come next, and the choices that are still possible after it. */
export interface Way {
  token: Token;
  probability: number;
  choices: string[];
}

/**
 * Follows an answer token by token until one choice is left. At each step the probability is shared out among the
 * tokens that lead to a choice, so a forced token counts for nothing, and "N", "Ne" and "Nein" are summed.
 */
export class ChoiceWalk {
  readonly tokens: Token[] = [];
  readonly #vocabulary: Vocabulary;
  readonly #settled: Map<string, number>;
  #open: string[];
  /** The probability that the open choices have together. */
  #remaining = 1;

  constructor(vocabulary: Vocabulary, choices: string[]) {
    this.#vocabulary = vocabulary;
    this.#settled = new Map(choices.map((choice) => [choice, 0]));
    this.#open = [...this.#settled.keys()];
  }

  get isDecided(): boolean {
    return this.#open.length <= 1;
  }

  /** Of `probabilities`, which descend, the tokens that lead to a choice. */
  waysOn(probabilities: Map<Token, number>): Way[] {
    const ways: Way[] = [];
    for (const [token, probability] of probabilities) {
      if (probability < NEGLIGIBLE) break;
      const choices = this.#after(token);
      if (choices.length > 0) ways.push({ token, probability, choices });
    }
    return ways;
  }

  /** Whether the answer would then end in a part of a character, which its text does not show. */
  isPartial(token: Token): boolean {
    return this.#vocabulary.detokenize([...this.tokens, token]).endsWith("\uFFFD");
  }

  follow(token: Token, ways: Way[]): void {
    const followed = this.#after(token);
    const isFollowed = ({ choices }: Way): boolean => choices.join("\n") === followed.join("\n");
    // A token that leaves every choice open, and is not followed, tells nothing about them.
    const telling = ways.filter((way) => isFollowed(way) || way.choices.length < this.#open.length);
    this.tokens.push(token);
    if (telling.length === 0) {
      credit(this.#settled, this.#open, this.#remaining);
      this.#open = [];
      return;
    }
    const scale = this.#remaining / sum(telling, ({ probability }) => probability);
    this.#remaining = scale * sum(telling.filter(isFollowed), ({ probability }) => probability);
    for (const way of telling) if (!isFollowed(way)) credit(this.#settled, way.choices, scale * way.probability);
    this.#open = followed;
  }

  result(): { text: string; probabilities: Record<string, number> } {
    const all = new Map(this.#settled);
    credit(all, this.#open, this.#remaining);
    const [text] = [...all].reduce((best, next) => (next[1] > best[1] ? next : best));
    return { text, probabilities: Object.fromEntries(all) };
  }

  #after(token: Token): string[] {
    const vocabulary = this.#vocabulary;
    const firstOf = (text: string): Token | undefined => vocabulary.tokenize(` ${text}`, false, "trimLeadingSpace")[0];
    if (this.tokens.length === 0 && token === firstOf("")) {
      // A word has its blank within its first token, and a number has not. So a blank alone stands for the numbers.
      const numbers = this.#open.filter((choice) => firstOf(choice) === token);
      return numbers.length > 0 ? numbers : this.#open;
    }
    const ends = vocabulary.isEogToken(token);
    const written = vocabulary.detokenize(ends ? this.tokens : [...this.tokens, token], true);
    const text = written.replace(/^ |\uFFFD+$/g, "");
    return this.#open.filter((choice) => (ends ? choice === text : written !== "" && choice.startsWith(text)));
  }
}

function credit(probabilities: Map<string, number>, choices: string[], amount: number): void {
  for (const choice of choices) probabilities.set(choice, (probabilities.get(choice) ?? 0) + amount / choices.length);
}
