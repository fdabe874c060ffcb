import { createHash } from "node:crypto";
import { type Body, base64Body } from "../containers/bodies.js";
import { dateOf, momentOf, NO_HEADER, patientNumber, personOf, typeOf } from "../containers/headers.js";
import type { Letters, SentLetter } from "../containers/sent-letters.js";
import { entriesOf, type Resolver, relative, resolverOf, textAt, textsAt, valuesAt } from "./resources.js";

/** These hold letters too, in a form that is not read. */
const OTHER_LETTERS = /^(?:DiagnosticReport|Composition)$/;

/** The letters of a DocumentReference, or of those in a Bundle. */
export function fhirLetters(root: unknown): Letters {
  const entries = [root].flat().flatMap((resource) => entriesOf(resource));
  const find = resolverOf(entries);
  const used = new Set<unknown>();
  const resolve: Resolver = (from, reference) => {
    const found = find(from, reference);
    used.add(found);
    return found;
  };
  const letters = entries.flatMap(({ resource, type, names }): Letters => {
    if (type === "DocumentReference") return [letterOf(resource, names, resolve)];
    return OTHER_LETTERS.test(type ?? "") || valuesAt(resource, "content.attachment").length > 0
      ? [{ problem: "unknown" }]
      : [];
  });
  const loose = entries.filter(({ resource, type }) => type === "Binary" && !used.has(resource));
  return [
    ...letters,
    ...loose.map(({ resource }) => ({
      patient: null,
      header: NO_HEADER,
      version: undefined,
      bodies: [dataOf(resource)],
    })),
  ];
}

function letterOf(document: unknown, names: string[], resolve: Resolver): SentLetter {
  const subject = textAt(document, "subject.reference");
  const patient = resolve(document, subject);
  const identifiers = [...valuesAt(patient, "identifier"), ...valuesAt(document, "subject.identifier")];
  const all = valuesAt(patient, "name");
  const name = all.find((one) => textAt(one, "use") === "official") ?? all[0];
  const codes = (path: string): string[] => ["type", "category"].flatMap((key) => textsAt(document, `${key}.${path}`));
  const attachments = valuesAt(document, "content.attachment");
  const replaced = valuesAt(document, "relatesTo").find((one) =>
    [...textsAt(one, "code"), ...textsAt(one, "code.coding.code")].includes("replaces"),
  );
  const target = textAt(replaced, "target.reference");
  const id = names.at(-1) ?? textAt(document, "masterIdentifier.value");
  const replaces = target ? relative(target) : textAt(replaced, "target.identifier.value");
  return {
    patient: patientNumber(
      identifiers.map((one) => ({
        value: textAt(one, "value"),
        kinds: [...textsAt(one, "type.coding.code"), textAt(one, "system")],
      })),
    ),
    header: {
      ...NO_HEADER,
      type: typeOf(codes("coding.code"), [
        ...codes("coding.display"),
        ...codes("text"),
        textAt(document, "description"),
      ]),
      date: dateOf(textAt(attachments[0], "creation"), textAt(document, "date")),
      person: personOf(
        textAt(name, "family"),
        textsAt(name, "given"),
        textAt(patient, "birthDate"),
        textAt(patient, "gender"),
      ),
      reference: referenceOf(subject),
      isCancelled: [textAt(document, "status"), textAt(document, "docStatus")].includes("entered-in-error"),
    },
    version: id
      ? {
          id: `fhir|${id}`,
          replaces: replaces ? `fhir|${replaces}` : null,
          order: momentOf(textAt(document, "meta.lastUpdated")),
        }
      : undefined,
    bodies: attachments.map((one) =>
      textAt(one, "data") ? dataOf(one) : linkedBody(resolve(document, textAt(one, "url"))),
    ),
  };
}

/** A server's id of digits alone keeps its prefix, or it could be taken for another patient's number. */
function referenceOf(subject: string | undefined): string | null {
  const [, id] = /^Patient\/(.+)/.exec(relative(subject ?? "")) ?? [];
  return id === undefined ? null : /^\d+$/.test(id) ? `Patient/${id}` : id;
}

function linkedBody(binary: unknown): Body {
  return binary === undefined ? { problem: "reference" } : dataOf(binary);
}

/** Of an Attachment or a Binary. Only the first may state its size and hash. */
function dataOf(holder: unknown): Body {
  const data = textAt(holder, "data") ?? "";
  const [size, hash] = [Number(valuesAt(holder, "size")[0]), textAt(holder, "hash")];
  const bytes = Buffer.from(data, "base64");
  const digest = createHash("sha1").update(bytes).digest("base64");
  // Some senders write the hash in another form, which is not compared.
  if ((size > bytes.length && size !== data.length) || (hash?.length === digest.length && hash !== digest))
    return { problem: "damaged" };
  return base64Body(data, textAt(holder, "contentType"));
}
