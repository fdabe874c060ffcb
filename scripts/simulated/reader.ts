// A simulated model, for seeing what calibration makes of a strong one. It reads the labels, not the text.
import assert from "node:assert";
import { createHash } from "node:crypto";
import type { AnnotatedDocument } from "../../dist/evaluation/annotations.js";
import { allSites } from "../../dist/extraction/guided/sites.js";
import type { Ask } from "../../dist/extraction/method.js";
import type { Answer } from "../../dist/index.js";
import { codeWording } from "../../dist/oncology/code-wording.js";
import { readDates } from "../../dist/text/dates.js";

/**
 * Each answer is right with the given chance, independently of the rules and of the other answers. Its probability
 * is uniform in 0.7 to 1 when it is right, and in 0.5 to 0.9 when it is wrong. The labels must carry quotes.
 */
export function simulatedReader({ text, annotation }: AnnotatedDocument, accuracy: number): Ask {
  const tumors = annotation.tumors.map((tumor) => ({
    ...tumor,
    quote: tumor.quote ?? assert.fail("A label has no quote."),
  }));
  const { events } = readDates(text);
  return async ({ messages, constraint }) => {
    const prompt = messages.at(-1)?.content ?? "";
    const random = (purpose: string) =>
      createHash("sha256").update(`${purpose} ${prompt}`).digest().readUInt32BE() / 2 ** 32;
    const pick = (items: string[]) => items[Math.floor(random("pick") * items.length)] ?? "";
    const answer = (given: string, probabilities: Answer["probabilities"]): Answer => ({
      text: given,
      finish: "complete",
      probabilities,
      tokens: { prompt: 0, evaluated: 0, generated: 0 },
    });

    if (constraint.kind === "span") {
      const listed = tumors
        .filter(({ quote }) => random(quote) < accuracy && constraint.text.includes(quote))
        .map(({ quote }) => wholeWords(constraint.text, quote));
      const invented = random("invent") < accuracy ? [] : [pick(constraint.text.match(/\p{L}{4,}/gu) ?? [])];
      return answer([...listed, ...invented].join("\n") || constraint.none, null);
    }

    assert(constraint.kind === "choice");
    const { choices } = constraint;
    const label =
      /"(.*)"/.exec(prompt.slice(prompt.lastIndexOf('"""') + 3))?.[1] ?? assert.fail("The prompt names no tumor.");
    const flat = (quote: string) => quote.replace(/\s+/g, " ");
    const meant =
      tumors.find(({ quote }) => flat(quote).includes(label) || label.includes(flat(quote))) ??
      tumors.find(({ icd10 }) => icd10 === codeWording(label)?.icd10);
    const written = events
      .filter(({ value }) => value === meant?.firstDiagnosis)
      .map(({ start, end }) => flat(text.slice(start, end)));
    const titles = meant ? [...allSites(meant.icd10), ...allSites(undefined)] : [];
    const meanings = [...written, ...titles.filter(([, code]) => code === meant?.icd10).map(([title]) => title)];
    const truth = choices.includes("Ja")
      ? choices[meant ? 0 : 1]
      : (choices.find((choice) => meanings.includes(choice)) ?? choices.at(-1));
    const isRight = random("right") < accuracy;
    const given = isRight ? (truth ?? "") : pick(choices.filter((choice) => choice !== truth));
    return answer(given, { [given]: isRight ? 0.7 + 0.3 * random("p") : 0.5 + 0.4 * random("p") });
  };
}

/** The longest line of a quote, widened to whole words as the grammar would have it. */
function wholeWords(text: string, quote: string): string {
  const [line = ""] = quote.split("\n").sort((a, b) => b.length - a.length);
  const at = text.indexOf(line, text.indexOf(quote));
  return (
    (/[\p{L}\p{N}]*$/u.exec(text.slice(0, at))?.[0] ?? "") +
    line +
    (/^[\p{L}\p{N}]*/u.exec(text.slice(at + line.length))?.[0] ?? "")
  ).trim();
}
