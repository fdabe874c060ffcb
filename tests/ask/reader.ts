import { scriptedModel } from "../support/scripted-model.js";

export const excerptOf = (prompt: string) => /"""(.*)"""/s.exec(prompt)?.[1] ?? "";

/** A model for which a passage answers if `answer` matches in it. Of other choices it takes `prefers`, or the first. */
export function readerOf(answer: RegExp, prefers = /^$/, free = "Belegt: nichts") {
  return scriptedModel((last, { constraint }) => {
    const [words] = answer.exec(excerptOf(last)) ?? [];
    if (constraint.kind === "free") return free;
    if (constraint.kind === "span") return words ?? constraint.none;
    if (constraint.choices.includes("offen")) return words ? "beantwortet" : "offen";
    return constraint.choices.find((choice) => prefers.test(choice)) ?? constraint.choices[0];
  });
}
