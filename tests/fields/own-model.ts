import { scriptedModel } from "../support/scripted-model.js";

export const SMOKER = { key: "smoker", label: "Raucher", question: "Raucht der Patient?", choices: ["ja", "nein"] };
export const WEIGHT = { key: "weight", label: "Gewicht", question: "Wie schwer ist der Patient?", unit: "kg" };
export const SIZE = { key: "size", label: "Größe", question: "Wie groß ist er?", unit: "mm", of: "tumor" as const };

/** By a word of the question: the sentences that answer it. */
const TOPICS = {
  Raucht: /\brauch|raucher|nikotin/i,
  schwer: /gewicht|kg/i,
  groß: /\d ?[cm]m/,
  Biopsie: /biopsie/i,
  arbeitet: /arbeitet/,
};

/** Answers the questions about own fields by a few words, and leaves the tumors to the rules. `override` may answer first. */
export function fieldModel(override: (text: string) => unknown = () => undefined, options = {}) {
  return scriptedModel((last, { constraint }) => {
    const [, text, question] = /^Auszug: """(.*)"""\n(.*)$/.exec(last) ?? [];
    const choices = constraint.kind === "choice" ? constraint.choices : [];
    if (!question) return choices[0] ?? "keine";
    const own = override(text);
    if (own) return own;
    if (question.startsWith("Geht es hier")) return /Biopsie/.test(question) && !/biopsie/i.test(text) ? "nein" : "ja";
    if (constraint.kind === "span") return /als (\S+)/.exec(text)?.[1] ?? constraint.none;
    const isOnTopic = Object.entries(TOPICS).some(([word, topic]) => question.includes(word) && topic.test(text));
    if (!isOnTopic || text.startsWith("Familie")) return "unbekannt";
    if (!choices.includes("nein")) return choices.find((choice) => choice !== "unbekannt");
    return /Z\.n\./.test(text) ? "nicht mehr" : /nichtraucher|nicht$|nie|nein/i.test(text) ? "nein" : "ja";
  }, options);
}
