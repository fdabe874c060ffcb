import { scriptedModel } from "../../support/scripted-model.js";

/** Invented letters, numbered by the PSA value. Each has one tumor, a suspicion and another diagnosis. */
export function letters(count: number, more = (_number: number) => ({})) {
  return Array.from({ length: count }, (_, number) => ({
    id: `d${number}`,
    patient: `p${number}`,
    text: `Herr Quendolin\nDiagnosen:\nProstatakarzinom, ED 03/2019, PSA ${100 + number}\nPenis reizlos\nV.a. Basaliom\nAsthma seit 2001\nGicht`,
    label: [{ diagnosis: "C61", date: "2019-03", quote: "Prostatakarzinom" }],
    ...more(number),
  }));
}

/** `reply` gets the question without the letter, the letter's number, and the whole prompt. */
export function reader(reply, options = {}) {
  return scriptedModel((last, { messages, sharedUpTo }) => {
    const number = Number(/PSA (\d+)/.exec(last)[1]) - 100;
    return reply(last.slice(sharedUpTo.at(-1)), number, messages.map(({ content }) => content).join("\n"));
  }, options);
}
