import { childOf, descendants, type Element } from "../../files/office/xml.js";
import { mayNameTumor } from "../../text/headings.js";
import { isSidebar } from "../docx/blocks.js";
import {
  type Block,
  type Colour,
  centimetres,
  emptyFlow,
  type Flow,
  MOST_COLUMNS,
  type Paragraph,
  PLAIN,
  points,
  type Table,
  UNREAD,
} from "../flow/flow.js";
import { gridOf } from "../flow/grid.js";
import { linesOf } from "../flow/lines.js";
import { inFont } from "../ticks.js";
import { controlTexts, fieldText } from "./controls.js";
import { groundOf, hasBackdrop, lookOf, type OdtLook, type Styles, stylesIn } from "./styles.js";

interface Story {
  flow: Flow;
  styles: Styles;
  controls: Map<string | undefined, string>;
  /** The ids of the tracked deletions. */
  deletions: Set<string | undefined>;
  /** Those of them whose text stands in the body, at this point. */
  openDeletions: Set<string | undefined>;
  /** The last number in each list, by its style and level. */
  numbers: Map<string, number>;
}

interface List {
  style: string | undefined;
  level: number;
}

const STANDARD: OdtLook = { ...PLAIN, isStruck: false, isHidden: false, font: undefined };
/** `number` repeats a list item's marker, and `title` and `desc` describe a picture. */
const NEVER_SHOWN = /^(?:tracked-changes|annotation|forms|number|title|desc|script|.*-source|.*-decls|binary-data)$/;
const EMBEDDED = /^(?:object|object-ole|plugin|applet|floating-frame)$/;
const LONGEST_SPACE = 200;

/** `content` and `styles` are the two parts of an ODT file. A flat one (`.fodt`) is both. */
export function odtFlow(content: Element, styles: Element): Flow {
  const text = childOf(childOf(content, "body"), "text");
  if (!text) throw new Error("The file has no text.");
  const changes = descendants(text, "changed-region").filter((region) => childOf(region, "deletion"));
  const story: Story = {
    flow: emptyFlow(),
    styles: stylesIn([styles, content]),
    controls: controlTexts(text),
    deletions: new Set(changes.map(({ attributes }) => attributes.id)),
    openDeletions: new Set(),
    numbers: new Map(),
  };
  story.flow.hasBackdrop = [content, styles].some(hasBackdrop);
  story.flow.body = blocksIn(text, story);
  if (story.openDeletions.size > 0) throw new Error("A deletion has no end.");
  // Pictures in a header are the letterhead, however large.
  const outer = { ...story, styles: stylesIn([styles]), flow: { ...story.flow, pictures: [] } };
  const margins = descendants(styles, "master-page").flatMap(({ children }) => children);
  story.flow.margins = margins.filter(({ name }) => /^(?:header|footer)/.test(name)).map((one) => blocksIn(one, outer));
  return story.flow;
}

function isShown({ name, attributes }: Element): boolean {
  return (
    !NEVER_SHOWN.test(name) &&
    !/^(?:none|false)$/.test(attributes.display ?? "") &&
    attributes["is-hidden"] !== "true" &&
    attributes["showing-place-holder"] !== "true" &&
    name !== "placeholder"
  );
}

function blocksIn(container: Element, story: Story, list: List = { style: undefined, level: 0 }): Block[] {
  // No program writes words outside a paragraph, or shows them.
  if (mayNameTumor(container.text + container.children.map(({ tail }) => tail).join(" ")))
    story.flow.pictures.push(UNREAD);
  return container.children.filter(isShown).flatMap((element): Block[] => {
    const { name, attributes } = element;
    noteBesideText(element, story);
    if (name === "p" || name === "h") return paragraphBlocks(element, story);
    if (name === "table") return [tableOf(element, story)];
    if (name === "control") return [{ runs: [{ ...PLAIN, text: story.controls.get(attributes.control) ?? "" }] }];
    if (name === "list") {
      const inner = { style: attributes["style-name"] ?? list.style, level: list.level + 1 };
      if (attributes["continue-numbering"] !== "true" && !attributes["continue-list"])
        story.numbers.delete(JSON.stringify(inner));
      return blocksIn(element, story, inner);
    }
    const blocks = blocksIn(element, story, list);
    const [first] = blocks;
    if (name === "list-item" && first && "runs" in first) first.marker ??= markerOf(element, list, story);
    return blocks;
  });
}

function markerOf(item: Element, list: List, { styles, numbers }: Story): string {
  const level = styles.listLevel(list.style, list.level);
  if (level?.name !== "list-level-style-number")
    return /^[-–]$/.test(level?.attributes["bullet-char"] ?? "") ? "-" : "•";
  const {
    "num-format": format,
    "num-prefix": prefix = "",
    "num-suffix": suffix = "",
    "start-value": start = 1,
  } = level.attributes;
  const key = JSON.stringify(list);
  const number = Number(item.attributes["start-value"]) || (numbers.get(key) ?? Number(start) - 1) + 1;
  numbers.set(key, number);
  return format ? `${prefix}${number}${suffix}` : "";
}

function noteBesideText(element: Element, { flow, deletions, openDeletions }: Story): void {
  const { name, attributes } = element;
  if (name === "change-start" && deletions.has(attributes["change-id"])) openDeletions.add(attributes["change-id"]);
  if (name === "change-end") openDeletions.delete(attributes["change-id"]);
  if (EMBEDDED.test(name)) flow.pictures.push(UNREAD);
  if (name === "frame" && childOf(element, "image"))
    flow.pictures.push(centimetres(attributes.width) * centimetres(attributes.height) || UNREAD);
}

/** The paragraph, and the text boxes that are anchored in it. */
function paragraphBlocks(element: Element, story: Story): Block[] {
  const setting = story.styles.of("paragraph", element.attributes["style-name"]);
  const [before, after] = ["margin-top", "margin-bottom"].map((side) => Math.round(20 * points(setting(side))) || 0);
  const paragraph: Paragraph = {
    runs: [],
    isHeading: element.name === "h",
    before,
    after,
    ground: groundOf(setting, "paragraph"),
  };
  const boxes: Block[] = [];
  let isHidden = false;
  const write = (text: string, look: OdtLook): void => {
    const isWithdrawn = look.isWithdrawn || story.openDeletions.size > 0;
    paragraph.runs.push({ ...look, isWithdrawn, text: inFont(text, look.font) });
  };
  const visit = (parent: Element, look: OdtLook): void => {
    write(parent.text.replace(/[ \t\r\n]+/g, " "), look);
    for (const child of parent.children) {
      isHidden ||= child.name === "hidden-paragraph" && child.attributes["is-hidden"] === "true";
      if (isShown(child)) visitChild(child, look);
      write(child.tail.replace(/[ \t\r\n]+/g, " "), look);
    }
  };
  const visitChild = (child: Element, look: OdtLook): void => {
    const { name, attributes } = child;
    noteBesideText(child, story);
    if (name === "s") write(" ".repeat(Math.min(Math.abs(Number(attributes.c)) || 1, LONGEST_SPACE)), look);
    else if (name === "tab") write("\t", look);
    else if (name === "line-break") write("\n", look);
    else if (name === "control") write(story.controls.get(attributes.control) ?? "", look);
    else if (name === "fieldmark") write(fieldText(child), look);
    else if (name === "note") {
      if (!look.isWithdrawn) story.flow.notes.push(blocksIn(childOf(child, "note-body") ?? child, story));
    } else if (name === "span") visit(child, lookOf(story.styles.of("text", attributes["style-name"]), look));
    else if (descendants(child, "p", "h").length > 0 && child.text.trim() === "") {
      const box = blocksIn(child, story);
      // The box may have a fill of its own.
      story.flow.hasBackdrop = true;
      if (isSidebar(linesOf(box))) story.flow.boxes.push(box);
      else boxes.push(...box);
    } else visit(child, look);
  };
  visit(element, lookOf(setting, STANDARD));
  return isHidden ? [] : [paragraph, ...(boxes.length > 0 ? [{ runs: [] }, ...boxes, { runs: [] }] : [])];
}

/** The cells that another one covers are left out, as in HTML. */
function tableOf(table: Element, story: Story): Table {
  const shading = ({ attributes }: Element, family: "table" | "table-row" | "table-cell"): Colour | undefined =>
    groundOf(story.styles.of(family, attributes["style-name"]), family);
  const rows = descendants(table, "table-row").map((row) =>
    descendants(row, "table-cell").flatMap((cell) => {
      const count = (what: string): number => Math.max(1, Number(cell.attributes[`number-${what}`]) || 1);
      const spanning = {
        blocks: blocksIn(cell, story),
        columns: count("columns-spanned"),
        rows: count("rows-spanned"),
        ground: shading(cell, "table-cell") ?? shading(row, "table-row") ?? shading(table, "table"),
      };
      return Array.from({ length: Math.min(count("columns-repeated"), MOST_COLUMNS) }, () => spanning);
    }),
  );
  return { rows: gridOf(rows) };
}
