import { LimitPassed, serve } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";
import { openArchive } from "../../files/office/archive.js";
import { descendants, type Element } from "../../files/office/xml.js";
import { mayNameTumor } from "../../text/headings.js";
import { readingWarnings } from "../document.js";
import { isLetterhead, readBlocks } from "./blocks.js";
import { compose, type Line } from "./compose.js";
import { listMarkers } from "./numbering.js";
import type { Story } from "./paragraph.js";
import type { DocxOutcome } from "./read-docx.js";
import { styleSheet } from "./styles.js";
import { PAPER } from "./visibility.js";

/** In cm². A tenth of an A4 page is more than a logo or a signature, and enough for a list of diagnoses. */
const LARGE_PICTURE = 62;
/** In a file with almost no text, even a picture of this size may be the letter. */
const SMALL_PICTURE = 15;
const LITTLE_TEXT = 250;

serve(read);

async function read(bytes: Uint8Array, limits: Limits): Promise<DocxOutcome> {
  const archive = await openArchive(bytes, limits);
  if (!archive.main?.endsWith(".xml")) return { problem: "other-format" };
  const document = await archive.xml(archive.main);
  if (document.name !== "document") return { problem: "other-format" };
  const relations = await archive.relations(archive.main);
  const partOf = async (kind: string): Promise<Element | undefined> => {
    const relation = relations.find((one) => one.kind === kind);
    return relation && archive.xml(relation.part);
  };
  const styles = styleSheet(await partOf("styles"));
  const marker = listMarkers(await partOf("numbering"));
  // White type may stand on the page's colour, or on a shape behind it.
  const isBacked = descendants(document, "background", "anchor").some(
    ({ name, attributes }) => name === "background" || /^(1|true)$/.test(attributes.behindDoc ?? ""),
  );
  const newStory = (): Story => ({
    ...{ styles, marker, fields: [], notes: new Set(), sidebars: [], pictures: [], obscured: [] },
    ground: isBacked ? undefined : PAPER,
  });

  const story = newStory();
  const body = readBlocks(document, story);
  // Pictures in a header are the letterhead, however large.
  const outer = newStory();
  const around: Line[][] = [];
  // Margins are not searched for tumors, so what could be a diagnosis joins the body.
  const kept: Line[][] = [];
  for (const kind of ["footnote", "endnote"]) {
    for (const note of (await partOf(`${kind}s`))?.children ?? []) {
      if (!story.notes.has(`${kind}Reference ${note.attributes.id}`)) continue;
      const lines = readBlocks(note, outer);
      (lines.some(({ text }) => mayNameTumor(text)) ? kept : around).push(lines);
    }
  }
  const references = descendants(document, "headerReference", "footerReference");
  for (const id of new Set(references.map(({ attributes }) => attributes.id))) {
    const lines = readBlocks(await archive.xml(relations.find((relation) => relation.id === id)?.part ?? ""), outer);
    const isClinical = ({ text }: Line): boolean => mayNameTumor(text) && !isLetterhead(text);
    kept.push(lines.filter(isClinical));
    around.push(lines.filter((line) => !isClinical(line)));
  }

  const characters = textOf([body, ...kept, ...story.sidebars].flat()).length;
  if (characters > limits.maxCharacters) throw new LimitPassed("maxCharacters");
  if (characters === 0 && story.pictures.length > 0) return { problem: "pictured" };
  const unread = story.pictures.some((area) => area > (characters < LITTLE_TEXT ? SMALL_PICTURE : LARGE_PICTURE));
  // A letterhead alone is an empty letter, not a letter without a tumor.
  const margins = characters === 0 ? [] : [...story.sidebars, ...around, ...outer.sidebars];
  const comments = (await partOf("comments"))?.children ?? [];
  const warnings = readingWarnings({
    "text-obscured": story.obscured.some(mayNameTumor),
    "content-unread": comments.some((comment) => mayNameTumor(textOf(readBlocks(comment, newStory())))),
  });
  return { ...compose(body, kept, margins), pages: [], lines: [], unreadPages: unread ? [1] : [], ...warnings };
}

function textOf(lines: Line[]): string {
  return lines.map(({ text }) => text).join("");
}
