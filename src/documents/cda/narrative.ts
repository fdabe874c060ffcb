// The part of a CDA document that people read. Its markup is close to HTML, and is read as that.
import { childrenOf, descendants, type Element } from "../../files/office/xml.js";
import { mayNameTumor } from "../../text/headings.js";

const TAGS: Record<string, string> = { paragraph: "p", item: "li", caption: "div" };
const AS_IN_HTML = /^(?:table|thead|tbody|tfoot|tr|td|th|sup|sub)$/;

/** The title and the sections. Coded entries repeat the text, and are not shown. */
export function narrativeHtml(title: string, body: Element): string {
  return `<html><body>${title && `<h1>${escaped(title)}</h1>`}${sectionsIn(body)}</body></html>`;
}

function sectionsIn(parent: Element): string {
  const each = descendants(parent, "section").map((section) => {
    const titles = childrenOf(section, "title").map((title) => `<h2>${contentOf(title)}</h2>`);
    const notes: string[] = [];
    const texts = childrenOf(section, "text").map((text) =>
      // A text with no markup relies on its line breaks.
      text.children.length === 0 ? `<pre>${escaped(text.text)}</pre>` : `<div>${contentOf(text, notes)}</div>`,
    );
    const hasText = childrenOf(section, "text").some(({ text, children }) => text.trim() !== "" || children.length > 0);
    return ["<br>", ...titles, ...(hasText ? [...texts, ...notes] : codedTumors(section)), sectionsIn(section)].join(
      "",
    );
  });
  return each.join("\n");
}

/** Where a section has no text, a tumor in its entries is content that cannot be shown. */
function codedTumors(section: Element): string[] {
  const names = ({ attributes, text, children }: Element): boolean =>
    mayNameTumor(`${attributes.code ?? ""} ${attributes.displayName ?? ""} ${text}`) || children.some(names);
  return childrenOf(section, "entry").some(names) ? ["<object></object>"] : [];
}

function contentOf({ text, children }: Element, notes: string[] = []): string {
  return escaped(text) + children.map((child) => markupOf(child, notes) + escaped(child.tail)).join("");
}

function markupOf(element: Element, notes: string[]): string {
  const { name, attributes } = element;
  if (name === "br") return "<br>";
  const content = contentOf(element, notes);
  if (name === "footnote") {
    notes.push(`<p>${content}</p>`);
    return "";
  }
  const style = attributes.styleCode ?? "";
  const listTag = attributes.listType === "ordered" ? "ol" : "ul";
  const tag = name === "list" ? listTag : AS_IN_HTML.test(name) ? name : (TAGS[name] ?? "span");
  const css = [
    /bold/i.test(style) && "font-weight:bold",
    (attributes.revised === "delete" || /strike/i.test(style)) && "text-decoration:line-through",
  ];
  const spans = ["colspan", "rowspan"].map((span) =>
    Number(attributes[span]) > 1 ? ` ${span}="${Number(attributes[span])}"` : "",
  );
  const own = css.some(Boolean) ? ` style="${css.filter(Boolean).join(";")}"` : "";
  return `<${tag}${spans.join("")}${own}>${content}</${tag}>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
