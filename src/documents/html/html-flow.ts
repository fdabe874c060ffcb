import { parseHTML } from "linkedom";
import { parse, serialize } from "parse5";
import { mayNameTumor } from "../../text/headings.js";
import {
  type Block,
  centimetres,
  emptyFlow,
  type Flow,
  type Look,
  type Paragraph,
  PLAIN,
  type Table,
  UNREAD,
} from "../flow/flow.js";
import { gridOf } from "../flow/grid.js";
import { LARGE_PICTURE, plainText } from "../flow/layout.js";
import { inFont } from "../ticks.js";
import { coloursOf } from "./colours.js";
import { controlText, drawnBox } from "./controls.js";
import { cutsLinesOff, isHidden, isInkless, lookOf, type Style, stylesOf } from "./styles.js";

const names = (list: string): Set<string> => new Set(list.split(" "));
const BLOCKS = names(
  "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary textarea ul",
);
const NEVER_SHOWN = names("head title script style template datalist");
const EMBEDDED = names("iframe frame object embed");
/** Style sheets that are not read or not worked out, and elements that may lie behind others. */
const UNSEEN_STYLES =
  /rel=["']?stylesheet|@import|@media|@supports|@layer|position: ?(?:absolute|fixed)|<v:(?:rect|roundrect)/i;
const [ELEMENT, TEXT] = [1, 3];

/** What an element hands down to its children. */
interface Context {
  /** Holds only for the text that stands directly in the element. */
  hasNoInk: boolean;
  look: Look;
  keepsSpace: boolean;
  font: string | undefined;
}

interface Page {
  flow: Flow;
  styleOf(element: Element): Style;
  hasScript: boolean;
  /** The tags that are opened more often than they are closed. */
  unclosed: Set<string>;
}

/** The text that a browser shows for HTML, be it a page or a fragment. Null where a part of it cannot be read. */
export function htmlToText(html: string): string | null {
  return plainText(() => htmlFlow(html));
}

/** No script is run, and nothing is fetched. */
export function htmlFlow(html: string): Flow {
  const flow = emptyFlow();
  // parse5 repairs markup as a browser does, and linkedom matches style sheets to it.
  const tree = parse(html, {
    scriptingEnabled: false,
    onParseError: ({ code }) => {
      // A tag or comment that is never closed swallows the rest of the file.
      if (code.startsWith("eof-")) flow.pictures.push(UNREAD);
    },
  });
  const { document } = parseHTML(serialize(tree, { scriptingEnabled: false }));
  const page = {
    flow,
    styleOf: stylesOf(document),
    hasScript: document.querySelector("script") !== null,
    unclosed: unclosedIn(html),
  };
  flow.hasBackdrop = UNSEEN_STYLES.test(html);
  flow.body = blocksIn(
    document.documentElement,
    { look: PLAIN, keepsSpace: false, font: undefined, hasNoInk: false },
    page,
  );
  return flow;
}

function unclosedIn(html: string): Set<string> {
  const open = new Map<string, number>();
  for (const [, slash, tag = ""] of html.toLowerCase().matchAll(/<(\/?)(s|strike|del|span|font|div)[\s>]/g))
    open.set(tag, (open.get(tag) ?? 0) + (slash ? -1 : 1));
  return new Set([...open].filter(([, count]) => count > 0).map(([tag]) => tag));
}

function blocksIn(container: Element, context: Context, page: Page): Block[] {
  const blocks: Block[] = [];
  let paragraph: Paragraph = { runs: [] };
  const endParagraph = (): void => {
    const last = paragraph.runs.at(-1);
    if (!last) return;
    // A break at the end of a block adds no line.
    last.text = last.text.replace(/\n$/, "");
    blocks.push(paragraph);
    paragraph = { runs: [] };
  };
  const write = (written: string, { look, keepsSpace, font, hasNoInk }: Context): void => {
    const isWithdrawn = look.isWithdrawn || (hasNoInk && written.trim() !== "");
    let text = keepsSpace ? written : written.replace(/[ \t\r\n\f]+/g, " ");
    if (!keepsSpace && /^$|[ \n]$/.test(paragraph.runs.at(-1)?.text.slice(-1) ?? "")) text = text.replace(/^ /, "");
    if (text !== "") paragraph.runs.push({ ...look, isWithdrawn, text: inFont(text, font) });
  };
  const visitChildren = (parent: Element, outer: Context): void => {
    let number = Number.parseInt(parent.getAttribute("start") ?? "", 10) || 1;
    for (const node of parent.childNodes) {
      if (node.nodeType === TEXT) write(node.textContent ?? "", outer);
      const element = node as Element;
      const inner = node.nodeType === ELEMENT && enter(element, outer, page);
      if (!inner) continue;
      const name = element.localName;
      const control = controlText(element) ?? drawnBox(element, page.styleOf(element));
      const isBlock = BLOCKS.has(name) || page.styleOf(element).get("display") === "block";
      if (isBlock || name === "table") endParagraph();
      if (name === "li") paragraph.marker = parent.localName === "ol" ? `${number++}.` : "•";
      if (/^h\d$/.test(name)) paragraph.isHeading = true;
      const sign = page.styleOf(element).get("content") ?? "";
      if (control === undefined && /[☐-☒□]/.test(sign)) write(`${sign} `, inner);
      if (name === "br") write("\n", { ...inner, keepsSpace: true });
      else if (control !== undefined) write(control, inner);
      else if (name === "table") blocks.push(...tableBlocks(element, inner, page));
      else visitChildren(element, inner);
      if (isBlock) endParagraph();
      if (name === "li" || /^h\d$/.test(name)) paragraph = { runs: [] };
    }
  };
  visitChildren(container, context);
  endParagraph();
  return blocks;
}

/** Notes what the element shows beside text. Undefined if its text is not shown. */
function enter(element: Element, outer: Context, { flow, styleOf, hasScript, unclosed }: Page): Context | undefined {
  const [name, style] = [element.localName, styleOf(element)];
  // After a stray `<`, or in a tag that has lost its `>`, the letter's words become names of attributes.
  if (mayNameTumor([name, ...element.getAttributeNames().filter((one) => !one.startsWith("data-"))].join(" ")))
    flow.pictures.push(UNREAD);
  if (NEVER_SHOWN.has(name)) return undefined;
  const look = lookOf(name, style, outer.look);
  // Without its end tag, an element withdraws the rest of the letter too.
  const withdraws = isHidden(element, style) || (look.isWithdrawn && !outer.look.isWithdrawn);
  if (withdraws && unclosed.has(name) && mayNameTumor(element.textContent ?? "")) flow.pictures.push(UNREAD);
  if (isHidden(element, style)) {
    // A script may show it, as it does the tabs of a page.
    if (hasScript && mayNameTumor(element.textContent ?? "")) flow.pictures.push(UNREAD);
    return undefined;
  }
  if (EMBEDDED.has(name)) {
    flow.pictures.push(UNREAD);
    return undefined;
  }
  if (name === "img") {
    const side = (which: string): number => centimetres(style.get(which) ?? element.getAttribute(which));
    const [width, height] = [side("width"), side("height")];
    // A picture of unknown size counts only in a letter with little text.
    flow.pictures.push((width || height) * (height || width) || LARGE_PICTURE);
  }
  if (cutsLinesOff(element, style, look.size)) flow.obscured.push(element.textContent ?? "");
  const space = style.get("white-space");
  return {
    look: { ...look, ...coloursOf(element, style, outer.look) },
    hasNoInk: isInkless(style),
    keepsSpace: space ? /^(?:pre|break)/.test(space) : outer.keepsSpace || name === "pre" || name === "textarea",
    font: style.get("font-family")?.split(",")[0] ?? element.getAttribute("face") ?? outer.font,
  };
}

function tableBlocks(table: Element, context: Context, page: Page): [...Block[], Table] {
  const shown = ([parent, outer]: [Element, Context], pattern: RegExp): [Element, Context][] =>
    [...parent.children].flatMap((child) => {
      const inner = pattern.test(child.localName) && enter(child, outer, page);
      return inner ? [[child, inner]] : [];
    });
  const rows = shown([table, context], /^t(?:head|body|foot)$/)
    .flatMap((group) => shown(group, /^tr$/))
    .map((row) =>
      shown(row, /^t[dh]$/).map(([cell, inner]) => {
        const span = (name: string): number => Number.parseInt(cell.getAttribute(name) ?? "", 10) || 1;
        return { blocks: blocksIn(cell, inner, page), columns: span("colspan"), rows: span("rowspan") };
      }),
    );
  const captions = shown([table, context], /^caption$/).flatMap(([caption, inner]) => blocksIn(caption, inner, page));
  return [...captions, { rows: gridOf(rows) }];
}
