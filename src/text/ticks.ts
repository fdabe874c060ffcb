// What the check boxes of a form say. An option that is not ticked is printed, but says nothing of the patient.
import { mayNameTumor } from "./headings.js";
import { matchesOf } from "./matches.js";
import type { Span } from "./spans.js";

export interface Ticks {
  /** The options that were not chosen, and the boxes that could be taken for brackets or bullets. */
  silent: Span[];
  /** Lines whose boxes do not tell what was chosen. */
  unclear: Span[];
  /** Questions that are answered with `nein`. It may be meant for a tumor, or only for something said of it. */
  denied: Span[];
}

interface Box extends Span {
  sign: string;
  isTicked: boolean;
}

interface FormLine extends Span {
  text: string;
  /** Their offsets count from the line's start. */
  boxes: Box[];
}

const CROSSED = /[☒☑⊠⌧✅🗹🗷🗵◉⦿🔘\uF0FD\uF0FE\uF078]|[[(] ?[xX✓✔✗] ?[\])]/u;
const TICKED = new RegExp(`${CROSSED.source}|[✓✔✗✘●■]`, "u");
/** These are also used as bullets, the first kind hardly ever. */
const EMPTY = { box: /[□◻▢⬜\uF06F\uF0A8]/u, bullet: /[❑❏❐❒○◯]|[[(][ _]{0,3}[\])]/u };
const ANY_EMPTY = new RegExp(`☐|${EMPTY.box.source}|${EMPTY.bullet.source}`, "u");
const BOX = new RegExp(`${TICKED.source}|${ANY_EMPTY.source}`, "gu");

const [YES, NO] = ["ja|j|vorhanden|positiv", "nein|n|keine?|nicht vorhanden|negativ"];
const ANSWER = `(?<![\\p{L}.])(?:${YES}|${NO}|unbekannt|links|rechts|beidseits|li\\.|re\\.|bds\\.)(?![\\p{L}])`;
const STARTS_WITH_ANSWER = new RegExp(`^\\s*${ANSWER}`, "iu");
const ENDS_WITH_ANSWER = new RegExp(`${ANSWER}:?\\s*$`, "iu");
const IS_YES = new RegExp(`^\\s*(?:${YES})\\b(?!\\.)`, "i");
const IS_NO = new RegExp(`^\\s*(?:${NO}):?\\s*$`, "i");
/** A cell of a table that holds a cross and nothing else. */
const CROSS_CELL = /\t[xX](?:\t|$)/m;
/** A box whose state the file does not hold, or a choice that is made by hand, with a circle or a stroke. */
const OPEN_CHOICE = /⍰|\bja ?\/ ?nein *$/im;
/** A cross with no box around it, before or after its option. */
const BARE_CROSS = /^ *(?:[xX]\t|X +(?=\p{Lu}))|\p{L}{4}\t[xX] *$/mu;
/** In lines: how far a ticked box shows that the empty shapes around it are boxes too. */
const SAME_LIST = 2;

export function readTicks(text: string): Ticks {
  const ticks: Ticks = { silent: [], unclear: [], denied: [] };
  if (text.search(BOX) < 0 && ![CROSS_CELL, BARE_CROSS, OPEN_CHOICE].some((sign) => sign.test(text))) return ticks;
  const lines = matchesOf(/[^\r\n]+/g, text).map(({ 0: line, index }): FormLine => {
    const boxes = matchesOf(BOX, line).map(({ 0: sign, index: start }) => ({
      ...{ start, end: start + sign.length },
      ...{ sign, isTicked: TICKED.test(sign) },
    }));
    return { start: index, end: index + line.length, text: line, boxes };
  });
  const inForm = formLines(lines);
  const isFilledIn = [...inForm].some(({ boxes }) => boxes.some(({ isTicked }) => isTicked));
  let headings: string[] = [];
  for (const [index, line] of lines.entries()) {
    const cells = line.text.split("\t");
    if (cells.length > 1 && cells.some((cell) => IS_NO.test(cell)) && cells.some((cell) => IS_YES.test(cell))) {
      headings = cells;
    }
    const answer = cells.length > 1 ? answerByColumn(cells, headings) : undefined;
    if (OPEN_CHOICE.test(line.text)) ticks.unclear.push(line);
    else if (answer) {
      if (answer !== "yes") ticks.silent.push(line);
      if (answer === "open") ticks.unclear.push(line);
    } else if (inForm.has(line)) {
      const { silent, isClear, isDenied } = readLine(line, lines[index + 1]);
      for (const { start, end } of silent) ticks.silent.push({ start: line.start + start, end: line.start + end });
      if (!isClear || !isFilledIn) ticks.unclear.push(line);
      // Answers that have a line to themselves belong to the line above.
      const isBelow = !/\p{L}/u.test(line.text.replace(new RegExp(ANSWER, "giu"), ""));
      if (isDenied) ticks.denied.push({ start: ((isBelow && lines[index - 1]) || line).start, end: line.end });
    } else if (EMPTY.box.test(line.text) || (headings.length === 0 && lacksCross(lines, index)))
      ticks.unclear.push(line);
  }
  return ticks;
}

/** Whether the line has no cross and one near it has: it is an option that was not chosen, or no option at all. */
function lacksCross(lines: FormLine[], index: number): boolean {
  const isCrossed = ({ text }: FormLine): boolean => BARE_CROSS.test(text);
  return (
    !isCrossed(lines[index] as FormLine) &&
    lines.slice(Math.max(0, index - SAME_LIST), index + SAME_LIST + 1).some(isCrossed)
  );
}

/** The text with spaces in place of what is not ticked or is struck out by U+0336. Every offset stays as it is. */
export function withoutUnticked(text: string): string {
  const kept = text.includes("\u0336") ? text.replace(/.\u0336/g, "  ") : text;
  const { silent } = readTicks(kept);
  if (silent.length === 0) return kept;
  const characters = kept.split("");
  for (const { start, end } of silent) {
    for (let at = start; at < end; at++) if (!/[\t\r\n]/.test(kept.charAt(at))) characters[at] = " ";
  }
  return characters.join("");
}

/** The lines whose shapes are check boxes for certain, and no bullets. */
function formLines(lines: FormLine[]): Set<FormLine> {
  const lists: FormLine[][] = [];
  let last = -Infinity;
  for (const [index, line] of lines.entries()) {
    if (line.boxes.length === 0) continue;
    if (index - last > SAME_LIST) lists.push([]);
    lists.at(-1)?.push(line);
    last = index;
  }
  const asks = ({ text, boxes }: FormLine): boolean =>
    text.includes("☐") || (boxes.length > 1 && ANY_EMPTY.test(text) && /\bnein\b/i.test(text));
  return new Set(lists.flatMap((list) => (list.some(({ text }) => CROSSED.test(text)) ? list : list.filter(asks))));
}

/** Of a row under the headings `ja` and `nein`. Undefined if it has no cell that is only a box or a cross. */
function answerByColumn(cells: string[], headings: string[]): "yes" | "no" | "open" | undefined {
  // The heading over the questions may be empty, and then be missing.
  const shift = IS_YES.test(headings[0] ?? "") || IS_NO.test(headings[0] ?? "") ? 1 : 0;
  const marks = cells
    .map((cell, at) => ({ sign: cell.trim(), heading: headings[at - shift] ?? "" }))
    .filter(({ sign, heading }) => heading !== "" && sign !== "" && /^[xX]?$/.test(sign.replace(BOX, "")));
  if (!marks.some(({ heading }) => IS_YES.test(heading) || IS_NO.test(heading))) return undefined;
  const [chosen, second] = marks.filter(({ sign }) => !ANY_EMPTY.test(sign));
  if (!chosen || second) return "open";
  if (IS_YES.test(chosen.heading)) return "yes";
  return IS_NO.test(chosen.heading) ? "no" : "open";
}

function readLine(line: FormLine, next: FormLine | undefined): { silent: Span[]; isClear: boolean; isDenied: boolean } {
  const { text, boxes } = line;
  const [before, after] = [text.slice(0, boxes[0]?.start), text.slice(boxes.at(-1)?.end)];
  const [hasLead, hasTail] = [/\p{L}{2}/u.test(before), /[\p{L}\d]/u.test(after)];
  // A row such as `Seminom ⇥ ☐ ⇥ 2019` has one box, which is the whole row's.
  if (boxes.length === 1 && before.endsWith("\t") && after.startsWith("\t") && !mayNameTumor(after)) {
    return { silent: boxes[0]?.isTicked ? [] : [{ start: 0, end: text.length }], isClear: true, isDenied: false };
  }
  const follows =
    hasLead && (!hasTail || (ENDS_WITH_ANSWER.test(before.slice(-30)) && !STARTS_WITH_ANSWER.test(after)));
  const options = boxes.map((box, at) => {
    const label = follows ? labelBefore(line, at) : labelAfter(line, at);
    return { box, label, words: text.slice(label.start, label.end) };
  });
  const chosen = options.filter(({ box }) => box.isTicked);
  const silent = [...boxes.filter(({ sign }) => !/[☐☑☒□]/.test(sign))] as Span[];
  for (const { box, label } of options) if (!box.isTicked) silent.push(label);
  if (!hasLead && chosen.length === 0 && next && isRunOn(line, next)) {
    silent.push({ start: next.start - line.start, end: next.end - line.start });
  }

  const isQuestion = options.some(({ words }) => IS_YES.test(words));
  const [answer, second] = chosen.filter(
    ({ words }) => STARTS_WITH_ANSWER.test(words) && !/^\s*(?:li|re|b)/i.test(words),
  );
  const isAnswered = !second && answer !== undefined && !/unbekannt/i.test(answer.words);
  // `Mammakarzinom ☐ links ☐ rechts` offers a tumor that nobody chose, or one whose side was left open.
  const isLeftOpen = hasLead && chosen.length === 0 && mayNameTumor(text.slice(0, options[0]?.label.start));
  const isMixed = options.some(({ words }) => !/[\p{L}\d]/u.test(words));
  const isDenied = isQuestion && isAnswered && !IS_YES.test(answer.words);
  if (isDenied && !hasLead) silent.push({ start: 0, end: text.length });
  // A question mark would make a suspicion of the tumor.
  const mark = before.lastIndexOf("?");
  if (isQuestion && isAnswered && mark >= 0) silent.push({ start: mark, end: mark + 1 });
  return { silent, isClear: !isLeftOpen && !isMixed && (!isQuestion || isAnswered), isDenied };
}

function labelAfter({ text, boxes }: FormLine, at: number): Span {
  const start = (boxes[at] as Box).end;
  const end = boxes[at + 1]?.start ?? text.length;
  const words = text.slice(start, end);
  // What follows the last of several options belongs to them all: `☒ links ☐ rechts, ED 2019`.
  if (at === 0 || (at < boxes.length - 1 && !STARTS_WITH_ANSWER.test(words))) return { start, end };
  if (IS_YES.test(words) && !mayNameTumor(words.split(/[,;]|\bED\b/)[0] ?? "")) return { start, end };
  if (!STARTS_WITH_ANSWER.test(words) && mayNameTumor(words.split(/[,;]|\bED\b/)[0] ?? "")) {
    return { start, end };
  }
  const own = STARTS_WITH_ANSWER.exec(words) ?? /^\s*.*?(?=[,;\t]| {2}| ED\b|$)/.exec(words);
  return { start, end: start + (own?.[0].length ?? 0) };
}

function labelBefore({ text, boxes }: FormLine, at: number): Span {
  const end = (boxes[at] as Box).start;
  if (at > 0) return { start: (boxes[at - 1] as Box).end, end };
  const words = text.slice(0, end);
  const answer = boxes.length > 1 || /\bnein\b/i.test(words) ? ENDS_WITH_ANSWER.exec(words.slice(-30)) : null;
  if (answer) return { start: end - answer[0].length, end };
  return { start: boxes.length > 1 ? words.replace(/:?\s*$/, "").lastIndexOf(":") + 1 : 0, end };
}

/** Whether the next line is the rest of this one's last option. */
function isRunOn({ text, end }: FormLine, next: FormLine): boolean {
  if (next.boxes.length > 0 || next.start - end > 2) return false;
  return (
    /^\s*\p{Ll}|^\s*\(|^\s*ED\b/u.test(next.text) || /(?:[,-]| \p{Ll}{2,4}|Z\.n\.)$/u.test(text.slice(-6).trimEnd())
  );
}
