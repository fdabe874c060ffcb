/** The settings for characters and paragraphs. They hold until their group ends. */
export interface Format {
  isBold: boolean;
  isRaised: boolean;
  isStruck: boolean;
  isHidden: boolean;
  /** A tracked deletion. */
  isDeleted: boolean;
  /** In half points; 0 where none is set. */
  size: number;
  font: number;
  /** The font that `\plain` goes back to. */
  standardFont: number;
  /** How many characters follow each `\u` for programs that know no Unicode. */
  fallbackLength: number;
  /** How many tables lie around the paragraph. */
  depth: number;
  before: number;
  after: number;
  isHeading: boolean;
  isListed: boolean;
  /** Numbers in the table of colours. */
  colour: number;
  highlight: number;
  shading: number;
  paragraphShading: number;
  /** The share of a second colour in the shading. */
  pattern: number;
  paragraphPattern: number;
}

const CHARACTER = {
  isBold: false,
  isRaised: false,
  isStruck: false,
  isHidden: false,
  isDeleted: false,
  size: 0,
  colour: -1,
  highlight: 0,
  shading: 0,
  pattern: 0,
};
const PARAGRAPH = {
  depth: 0,
  before: 0,
  after: 0,
  isHeading: false,
  isListed: false,
  paragraphShading: 0,
  paragraphPattern: 0,
};
export const STANDARD: Format = { ...CHARACTER, ...PARAGRAPH, font: 0, standardFont: 0, fallbackLength: 1 };

const SWITCHES = new Map<string, "isBold" | "isRaised" | "isStruck" | "isHidden" | "isDeleted" | "isListed">([
  ["b", "isBold"],
  ["super", "isRaised"],
  ["up", "isRaised"],
  ["strike", "isStruck"],
  ["striked", "isStruck"],
  ["v", "isHidden"],
  ["deleted", "isDeleted"],
  ["ls", "isListed"],
]);
type Numeric = { [Name in keyof Format]: Format[Name] extends number ? Name : never }[keyof Format];
const NUMBERS = new Map<string, Numeric>([
  ["fs", "size"],
  ["f", "font"],
  ["uc", "fallbackLength"],
  ["itap", "depth"],
  ["sb", "before"],
  ["sa", "after"],
  ["cf", "colour"],
  ["highlight", "highlight"],
  ["cb", "shading"],
  ["chcbpat", "shading"],
  ["chshdng", "pattern"],
  ["cbpat", "paragraphShading"],
  ["shading", "paragraphPattern"],
]);

/** Any other control word changes nothing that matters to the text. */
export function applyFormat(word: string, value: number | undefined, format: Format): void {
  const [flag, number] = [SWITCHES.get(word), NUMBERS.get(word)];
  if (flag) format[flag] = value !== 0;
  else if (number) format[number] = Math.max(0, value || 0);
  else if (word === "plain") Object.assign(format, CHARACTER, { font: format.standardFont });
  else if (word === "pard") Object.assign(format, PARAGRAPH);
  else if (word === "deff") Object.assign(format, { font: value ?? 0, standardFont: value ?? 0 });
  else if (word === "intbl") format.depth ||= 1;
  else if (word === "nosupersub" || word === "sub") format.isRaised = false;
  else if (word === "outlinelevel") format.isHeading = (value ?? 0) < 9;
}
