import { createHash } from "node:crypto";
import { allSites } from "../../src/extraction/guided/sites.js";
import { scriptedModel } from "./scripted-model.js";

const flat = (text) => text.replace(/\s+/g, " ");

/**
 * A model that answers `guided` from the labels of annotated rows. Each answer is right with the given chance, and the
 * same question always gets the same answer.
 */
export function labelledModel(rows, accuracy) {
  const byQuote = new Map(rows.flatMap(({ label }) => label.map((tumor) => [flat(tumor.quote ?? "\0"), tumor])));
  const reply = (prompt, { constraint }) => {
    const random = (purpose) => createHash("sha256").update(`${purpose} ${prompt}`).digest().readUInt32BE() / 2 ** 32;
    const pick = (items) => items[Math.floor(random("pick") * items.length)];
    if (constraint.kind === "free") return "Notiz";
    if (constraint.kind === "span") {
      const own = rows.find(({ text }) => text.includes(constraint.text.slice(0, 200)))?.label ?? [];
      const listed = own.flatMap(({ quote }) => (quote && random(quote) < accuracy ? quote.split("\n")[0] : []));
      const invented = random("invent") < accuracy ? [] : [pick(constraint.text.match(/\p{L}{4,}/gu) ?? [""])];
      return [...listed, ...invented].join("\n") || constraint.none;
    }
    const { choices } = constraint;
    const asked = /"(.*)"/.exec(prompt.slice(prompt.lastIndexOf('"""') + 3))?.[1] ?? "";
    const meant = byQuote.get(asked) ?? [...byQuote].find(([quote]) => asked.includes(quote))?.[1];
    const isMeant = (choice) =>
      allSites(meant?.diagnosis).get(choice) === (meant?.diagnosis ?? "") || choice.endsWith(meant?.date.slice(2, 4));
    const truth = choices.includes("Ja") ? choices[meant ? 0 : 1] : (choices.find(isMeant) ?? choices.at(-1));
    const isRight = random("right") < accuracy;
    const text = isRight ? truth : pick(choices.filter((choice) => choice !== truth));
    return { text, probabilities: { [text]: isRight ? 0.7 + 0.3 * random("p") : 0.5 + 0.4 * random("p") } };
  };
  return scriptedModel(reply, { name: `labelled-${accuracy}` });
}
