import { dateOf, momentOf, NO_HEADER, patientNumber, personOf, typeOf } from "../containers/headers.js";
import type { Part, Unpacking } from "../containers/part.js";
import { type Letters, partsOf, type SentLetter } from "../containers/sent-letters.js";
import { Unreadable } from "../problems.js";
import { messagesIn, type Segment } from "./messages.js";
import { bodiesIn, isDeleted } from "./observations.js";

// The events of MDM messages.
const [STATUS_CHANGE, ADDENDUM, REPLACEMENT, CANCEL] = [/^T03$/, /^T0[56]$/, /^T(?:09|10)$/, /^T11$/];

/** Reads MDM and ORU messages, one or a batch. A damaged message fails alone. */
export function unpackHl7(bytes: Uint8Array, { stem }: Unpacking): Part[] {
  const messages = messagesIn(bytes);
  if (messages.length === 0) throw new Unreadable("empty");
  const letters = messages.flatMap((segments): Letters => {
    if (!segments) return [{ problem: "damaged" }];
    const { get } = segmentIn(segments, "MSH");
    const isDocument = segments.some(({ name }) => name === "TXA");
    return (isDocument ? [segments] : ordersIn(segments)).map((own) => {
      const letter = letterOf(own);
      if (letter.bodies.length > 0 || letter.header.isCancelled) return letter;
      // An admission or an acknowledgement holds no letter, and neither does a mere change of status.
      const isOtherKind = /^[A-Z]{3}$/.test(get(9) ?? "") && !/^(?:MDM|ORU)$/.test(get(9) ?? "");
      return isOtherKind || STATUS_CHANGE.test(get(9, 2) ?? "") ? { problem: "skipped" } : letter;
    });
  });
  return partsOf(letters, stem);
}

const ABSENT: Segment = { name: "", get: () => undefined, repetitions: () => 0, text: () => "", fields: 0 };

function segmentIn(segments: Segment[], name: string): Segment {
  return segments.find((segment) => segment.name === name) ?? ABSENT;
}

/** An ORU message may report on several patients and orders. Each order gets the header and its own patient. */
function ordersIn([header = ABSENT, ...segments]: Segment[]): Segment[][] {
  let order = [header];
  const orders = [order];
  for (const segment of segments) {
    const [patient, request] = [segmentIn(order, "PID"), segmentIn(order, "OBR")];
    const isNextPatient = segment.name === "PID" && patient !== ABSENT;
    if (isNextPatient || (segment.name === "OBR" && request !== ABSENT && segment.get(3) !== request.get(3))) {
      order = isNextPatient ? [header] : [header, patient];
      orders.push(order);
    }
    order.push(segment);
  }
  return orders;
}

function letterOf(segments: Segment[]): SentLetter {
  const [msh = ABSENT, pid = ABSENT, txa = ABSENT, obr = ABSENT, spm = ABSENT] = [
    "MSH",
    "PID",
    "TXA",
    "OBR",
    "SPM",
  ].map((name) => segmentIn(segments, name));
  const observations = segments.filter(({ name }) => name === "OBX");
  const requests = segments.filter(({ name }) => name === "OBR");
  const type = typeOf([txa.get(2), obr.get(24), obr.get(4)], [txa.get(2, 2), txa.get(2), obr.get(4, 2), obr.get(4)]);
  const identifiers = [3, 2].flatMap((field) =>
    Array.from({ length: pid.repetitions(field) }, (_, at) => ({
      value: pid.get(field, 1, at),
      kinds: [pid.get(field, 5, at)],
    })),
  );
  const isCancelled =
    CANCEL.test(msh.get(9, 2) ?? "") ||
    txa.get(17) === "CA" ||
    txa.get(19) === "CA" ||
    (requests.length > 0 && requests.every(({ get }) => get(25) === "X")) ||
    (observations.length > 0 && observations.every(isDeleted));
  return {
    patient: patientNumber(identifiers),
    header: {
      ...{ ...NO_HEADER, type, isCancelled },
      date: dateOf(txa.get(6), txa.get(4), txa.get(7), obr.get(22), type === "pathology" ? undefined : obr.get(7)),
      ...(type === "pathology" && {
        sampled: dateOf(spm.get(17), obr.get(7)),
        received: dateOf(spm.get(18), obr.get(14)),
      }),
      person: personOf(pid.get(5), [pid.get(5, 2), pid.get(5, 3)], pid.get(7), pid.get(8)),
    },
    version: versionOf(msh, txa, obr),
    bodies: bodiesIn(segments),
  };
}

/** A number is unique only within the system that gave it. */
function versionOf(msh: Segment, txa: Segment, obr: Segment): SentLetter["version"] {
  const event = msh.get(9, 2) ?? "";
  const number = (field: number): string | undefined => txa.get(field) ?? txa.get(field, 3);
  const idOf = (...words: (string | undefined)[]): string => ["hl7", msh.get(3), msh.get(4), ...words].join("|");
  const [own, parent] = [number(12), number(13)];
  const order = momentOf(msh.get(7));
  if (txa === ABSENT) return obr.get(3) ? { id: idOf(obr.get(3), obr.get(4)), replaces: null, order } : undefined;
  // An addendum adds to its letter, so it must not take its place.
  if (!own || (ADDENDUM.test(event) && (!parent || parent === own))) return undefined;
  return { id: idOf(own), replaces: REPLACEMENT.test(event) && parent ? idOf(parent) : null, order };
}
