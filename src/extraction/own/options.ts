// The values that a statement can give a field. The model only picks among them, so it can invent none.
import { NOT_STATED, type OwnField, type OwnValue } from "../../fields/own/definition.js";
import type { FieldReason } from "../../fields/own/reading.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";
import type { Letter } from "../letter.js";
import { findNumbers } from "./numbers.js";
import { isAboutThePast } from "./shorthand.js";

export interface Option {
  /** As the model is offered it. */
  written: string;
  value: OwnValue | null;
  doubt?: FieldReason;
}

/** A further answer to a question of yes or no about the present, which counts as no. */
export const NO_LONGER = "nicht mehr";

const ASKS_FOR_COUNT = /wie ?viele|wie oft|anzahl/i;

/** Empty where the statement has no number or date to give. */
export function optionsIn({ reading: { text }, dates }: Letter, field: OwnField, statement: Span): Option[] {
  if (field.kind === "choice") return choicesOf(field);
  const written = ({ start, end }: Span): string => text.slice(start, end).replace(/\s+/g, " ");
  const dated = [dates.events, dates.own, dates.births].flatMap((all) => all.filter((one) => overlap(one, statement)));
  if (field.kind === "date") {
    const real = dated.filter(({ isPlaceholder }) => !isPlaceholder);
    return real.map((date) => ({
      written: written(date),
      value: date.value,
      ...(date.isVague && { doubt: "field-doubtful" }),
    }));
  }
  const isDate = overlapsAny(dated);
  const isCount = ASKS_FOR_COUNT.test(field.question);
  const numbers = findNumbers(text.slice(statement.start, statement.end), field.unit)
    .map((one) => ({ ...one, start: statement.start + one.start, end: statement.start + one.end }))
    .filter((one) => (field.unit && one.unit === "same") || (!isDate(one) && (isCount || !one.isArticle)));
  const unit = numbers.some((one) => one.unit === "same") ? "same" : "none";
  return numbers
    .filter((one) => one.unit === unit)
    .map((one) => ({
      ...{ written: written(one), value: one.value },
      ...(unit === "none" && { doubt: "field-unit" }),
      ...((one.isInexact || one.isArticle) && { doubt: "field-doubtful" }),
    }));
}

function choicesOf({ choices = [], question }: OwnField): Option[] {
  const named = (word: string): string | undefined => choices.find((choice) => choice.toLowerCase() === word);
  const [yes, no] = [named("ja"), named("nein")];
  // A further choice, such as `früher`, may be the place for what has ended.
  const isYesOrNo = yes && no && choices.every((choice) => [yes, no, named(NOT_STATED)].includes(choice));
  const own = choices.map((choice) => ({ written: choice, value: choice }));
  return isYesOrNo && !isAboutThePast(question) ? [...own, { written: NO_LONGER, value: no }] : own;
}

/** A field may have `unbekannt` among its own choices, for a text that says so. */
export function withSilence({ kind }: OwnField, options: Option[]): Option[] {
  const isFree = (word: string): boolean => options.every(({ written }) => written.toLowerCase() !== word);
  const distinct = [...new Map(options.map((option) => [option.written, option])).values()];
  const silence = { written: [NOT_STATED, "steht nicht da"].find(isFree) ?? "-", value: null };
  // A number in first place is taken even where it is a loss of weight and not the weight.
  return kind === "number" ? [silence, ...distinct] : [...distinct, silence];
}
