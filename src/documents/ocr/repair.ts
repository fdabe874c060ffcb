import type { Doubt } from "../../text/reading.js";
import { CONFUSIONS, isGuess } from "./confusions.js";

/** A word below these confidences is doubtful. Numbers need more, since a wrong digit still looks valid. */
const SURE = { number: 75, word: 50 };
const TYPED = Infinity;
const GUESSED = 0;

/** Repairs the recognized words of a line, and finds those that stay doubtful. Typed words are left alone. */
export function repairLine(line: string, recognized: Doubt[]): { text: string; doubts: Doubt[] } {
  if (recognized.length === 0) return { text: line, doubts: [] };
  let text = line;
  let confidences: number[] = Array(line.length).fill(TYPED);
  for (const { start, end, confidence } of recognized) confidences.fill(confidence, start, end);

  for (const { shape, repair } of CONFUSIONS) {
    const parts: { text: string; confidences: number[] }[] = [];
    let done = 0;
    for (const match of text.matchAll(shape)) {
      const [written, start, end] = [match[0], match.index, match.index + match[0].length];
      const repaired = repair(written);
      const lowest = confidences.slice(start, end).reduce((a, b) => Math.min(a, b), TYPED);
      if (repaired === null || repaired === written || lowest === TYPED) continue;
      parts.push(
        { text: text.slice(done, start), confidences: confidences.slice(done, start) },
        { text: repaired, confidences: Array(repaired.length).fill(isGuess(written, repaired) ? GUESSED : lowest) },
      );
      done = end;
    }
    parts.push({ text: text.slice(done), confidences: confidences.slice(done) });
    text = parts.map((part) => part.text).join("");
    confidences = parts.flatMap((part) => part.confidences);
  }

  const doubts = [...text.matchAll(/\S+/g)].flatMap(({ 0: word, index: start }) => {
    const end = start + word.length;
    const confidence = confidences.slice(start, end).reduce((a, b) => Math.min(a, b));
    const isDoubtful = /[\p{L}\d]/u.test(word) && confidence < (/\d/.test(word) ? SURE.number : SURE.word);
    return isDoubtful ? [{ start, end, confidence }] : [];
  });
  return { text, doubts };
}
