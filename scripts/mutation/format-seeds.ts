// The seeds of word processors' formats, messages, mails and archives.
import { readFileSync } from "node:fs";
import CFB from "cfb";
import { unzipSync, zipSync } from "fflate";
import {
  base64,
  bundle,
  cda,
  cdaSection,
  documentReference,
  embedded,
  eml,
  hl7,
  mdm,
  msg,
  msh,
  obr,
  obx,
  pid,
} from "../simulated/messages.js";
import { damage, insideRtf, insideSegments, insideStream, insideXml, insideZip, type Mutator } from "./mutators.js";
import type { Format, Seed } from "./seeds.js";

const LINES = [
  "Bekanntes Seminom links, ED 04/2016",
  "Metastasiertes Prostatakarzinom mit Schmerzen, ED 2019",
] as const;
const LETTER = `Diagnosen:\n${LINES.join("\n")}\n`;
/** Each with the signs beside it, since a name that has run into its neighbour is another word. */
const WORDINGS = { C62: "Bekanntes Seminom links", C61: "tes Prostatakarzinom mit" };
const IN_FIXTURE = { C50: "Mammakarzinom links, ED", C92: "Akute myeloische Leuk" };
const TEXT = { name: "brief.txt", mediaType: "text/plain", bytes: Buffer.from(LETTER) };

const fixture = (extension: string) =>
  readFileSync(new URL(`../../fixtures/formats/seen.libreoffice.${extension}`, import.meta.url));

/** A wording is intact while the file holds it in the same form: as it is, as UTF-16 or within the whole Base64. */
function seedsOf(file: string | Buffer, mutators: Mutator[], wordings: Record<string, string> = WORDINGS): Seed[] {
  const bytes = Buffer.from(file);
  const formsOf = (wording = "") =>
    [
      Buffer.from(wording),
      Buffer.from(wording, "utf16le"),
      Buffer.from(base64(LETTER)),
      Buffer.from(base64(LETTER).replace(/.{76}/g, "$&\r\n")),
    ].filter((form) => bytes.includes(form));
  const intactIn = (mutant: Buffer) => (code: string) => formsOf(wordings[code]).every((form) => mutant.includes(form));
  return mutators.map((mutate) => ({ bytes, codes: Object.keys(wordings), mutate, intactIn }));
}

function odt(): Seed[] {
  const [bytes, codes] = [fixture("odt"), Object.keys(IN_FIXTURE)];
  const intactIn = (mutant: Buffer) => (code: string) =>
    Buffer.concat(Object.values(unzipSync(mutant))).includes(IN_FIXTURE[code as keyof typeof IN_FIXTURE]);
  return [...seedsOf(bytes, [damage], IN_FIXTURE), { bytes, codes, mutate: insideZip, intactIn }];
}

function messages(): Seed[] {
  const batch = LINES.map((line, index) => hl7(msh("ORU^R01"), pid(), obr(`H${index}`), obx(line, "FT", "^Diagnose")));
  const files = [
    mdm(LINES.map((line) => obx(line))),
    mdm([embedded(LETTER, "text^plain")]),
    `${hl7("BHS|^~\\&")}${batch.join("")}BTS|2\r`,
  ];
  return files.flatMap((file) => seedsOf(file, [damage, insideSegments]));
}

function documents(): Seed[] {
  const list = cdaSection(`<list>${LINES.map((line) => `<item>${line}</item>`).join("")}</list>`);
  const file = `<nonXMLBody><text mediaType="text/plain" representation="B64">${base64(LETTER)}</text></nonXMLBody>`;
  return [list, file].flatMap((body) => seedsOf(cda(body), [damage, insideXml]));
}

function resources(): Seed[] {
  const data = { contentType: "text/plain", data: base64(LETTER) };
  const linked = bundle(documentReference({ url: "Binary/B1" }), { resourceType: "Binary", id: "B1", ...data });
  return [documentReference(data), linked].flatMap((root) => seedsOf(JSON.stringify(root, null, 1), [damage]));
}

/** A stream that has been shortened leaves its rest in the file, where no program looks for it. */
function outlookMails(): Seed[] {
  const streamsOf = (file: Buffer): Buffer => {
    try {
      return Buffer.concat(
        CFB.parse(Buffer.from(file))
          .FileIndex.filter(({ type }) => type === 2)
          .map(({ content }) => Buffer.from(content ?? [])),
      );
    } catch {
      return file;
    }
  };
  return [msg(LETTER), msg("Anbei der Brief.", [TEXT])]
    .flatMap((file) => seedsOf(file, [damage, insideStream]))
    .map((seed) => ({ ...seed, intactIn: (mutant) => seed.intactIn(streamsOf(mutant)) }));
}

function archive(): Seed[] {
  const files = Object.fromEntries(
    LINES.map((line, index) => [`4711/brief-${index}.txt`, Buffer.from(`Diagnosen:\n${line}`)]),
  );
  return seedsOf(Buffer.from(zipSync(files, { mtime: "2020-01-01" })), [damage]).map((seed) => ({
    ...seed,
    intactIn: () => () => true,
  }));
}

export const MORE_FORMATS: Record<string, Format> = {
  rtf: { extension: "rtf", seeds: () => seedsOf(fixture("rtf"), [damage, insideRtf], IN_FIXTURE) },
  doc: { extension: "doc", seeds: () => seedsOf(fixture("doc"), [damage, insideStream], IN_FIXTURE) },
  odt: { extension: "odt", seeds: odt },
  html: {
    extension: "html",
    seeds: () => seedsOf(String(fixture("html")).replace(/\s+/g, " "), [damage, insideXml], IN_FIXTURE),
  },
  hl7: { extension: "hl7", seeds: messages },
  cda: { extension: "xml", seeds: documents },
  fhir: { extension: "json", seeds: resources },
  eml: {
    extension: "eml",
    seeds: () => [eml(LETTER), eml("Anbei der Brief.", [TEXT])].flatMap((file) => seedsOf(file, [damage])),
  },
  msg: { extension: "msg", seeds: outlookMails },
  zip: { extension: "zip", seeds: archive },
};
