import { childOf, childrenOf, descendants, type Element } from "../../files/office/xml.js";
import { type Body, base64Body, textBody } from "../containers/bodies.js";
import { dateOf, momentOf, NO_HEADER, patientNumber, personOf, typeOf } from "../containers/headers.js";
import type { SentLetter } from "../containers/sent-letters.js";
import { narrativeHtml } from "./narrative.js";

/** The letter in a `ClinicalDocument`. */
export function cdaLetter(document: Element): SentLetter {
  const role = childOf(childOf(document, "recordTarget"), "patientRole");
  const patient = childOf(role, "patient");
  const name = childOf(patient, "name");
  const surname =
    childrenOf(name, "family").find(({ attributes }) => attributes.qualifier !== "BR") ?? childOf(name, "family");
  const code = childOf(document, "code");
  const codes = [code, ...childrenOf(code, "translation")].map((one) => one?.attributes ?? {});
  const title = childOf(document, "title")?.text.trim() ?? "";
  const written = childOf(document, "effectiveTime")?.attributes.value;
  const replaced = childrenOf(document, "relatedDocument").find(({ attributes }) => attributes.typeCode === "RPLC");
  const id = idOf(document);
  return {
    patient: patientNumber(
      childrenOf(role, "id").map(({ attributes }) => ({ value: attributes.extension, kinds: [attributes.root] })),
    ),
    header: {
      ...NO_HEADER,
      type: typeOf(
        codes.map((one) => one.code),
        [...codes.map((one) => one.displayName), title],
      ),
      date: dateOf(written),
      person: personOf(
        surname?.text,
        childrenOf(name, "given").map(({ text }) => text.trim()),
        childOf(patient, "birthTime")?.attributes.value,
        childOf(patient, "administrativeGenderCode")?.attributes.code,
      ),
      isCancelled: childOf(document, "statusCode")?.attributes.code === "nullified",
    },
    version: id
      ? {
          id,
          replaces: idOf(childOf(replaced, "parentDocument")),
          order: Number(childOf(document, "versionNumber")?.attributes.value) || momentOf(written),
        }
      : undefined,
    bodies: childrenOf(document, "component").flatMap(({ children }) =>
      children.flatMap((body) => bodiesOf(body, title)),
    ),
  };
}

/** All versions of a document have the same `setId`. */
function idOf(document: Element | undefined): string | null {
  const { root, extension = "" } = (childOf(document, "setId") ?? childOf(document, "id"))?.attributes ?? {};
  return root ? `cda|${root}|${extension}` : null;
}

function bodiesOf(body: Element, title: string): Body[] {
  if (body.name === "nonXMLBody") return childrenOf(body, "text").map(embedded);
  if (body.name !== "structuredBody") return [];
  const files = descendants(body, "observationMedia").flatMap((media) => childrenOf(media, "value"));
  return [{ extension: "html", bytes: Buffer.from(narrativeHtml(title, body)) }, ...files.map(embedded)];
}

function embedded({ attributes, text, children }: Element): Body {
  const data = text + children.map(({ tail }) => tail).join("");
  if (data.trim() === "") return { problem: "reference" };
  if (attributes.compression) return { problem: "unknown" };
  return attributes.representation === "B64" ? base64Body(data, attributes.mediaType) : textBody(data);
}
