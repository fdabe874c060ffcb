import { expect, test } from "vitest";
import { assertEvent } from "../../../src/extraction/events/assert-event.js";
import { chronicleOf } from "../../../src/extraction/events/chronicle.js";
import { findAnchors } from "../../../src/extraction/events/find-anchors.js";
import { analyse } from "../../../src/extraction/letter.js";
import { shippedScorer } from "../../../src/extraction/rules/scorer.js";
import { EVENT_KINDS } from "../../../src/fields/events/event.js";
import { readTable } from "../../../src/text/word-list.js";
import { readingOf } from "../rules/read.js";
import { about, eventsIn, timelineOf } from "./read.js";

const examples = readTable("events/assertions").flatMap(({ cells: [assertion, , , example] }) =>
  example === "-" ? [] : [[assertion, example]],
);

test.for(examples)("the table's example is a %s: %s", ([assertion, example]) => {
  const chronicle = chronicleOf(analyse(readingOf(`Magenkarzinom.⏎⏎${example}`)), [], [], shippedScorer);
  const asserted = EVENT_KINDS.flatMap((kind) => findAnchors(chronicle, kind)).map((one) =>
    assertEvent(chronicle, one),
  );
  expect(asserted.map((one) => `${one.assertion}${one.isWeak ? "?" : ""}`)).toContain(assertion);
});

test.for([
  ["a plan", "Die Gastrektomie ist für den 02.06.2021 geplant."],
  ["a plan", "Procedere: Chemotherapie mit FLOT, danach Gastrektomie"],
  ["a plan", "Wir werden den Fall im Tumorboard vorstellen."],
  ["a recommendation", "Wir empfehlen eine adjuvante Chemotherapie mit CAPOX."],
  ["a refusal", "Die im März 2021 angebotene Bestrahlung hat der Patient abgelehnt."],
  ["a dispelled suspicion", "Im CT V.a. Lebermetastasen. Im MRT vom 03.05.2021 keine Lebermetastasen."],
  ["a harmless lesion", "CT vom 03.05.2021: Keine neuen Lungenherde. Kleiner Leberherd, nicht suspekt."],
  ["a talk", "Am 03.05.2021 Beratung über Gastrektomie versus Bestrahlung."],
  ["a choice", "Er hat sich am 03.05.2021 für die Gastrektomie entschieden."],
  ["another disease's radiotherapy", "Z.n. Bestrahlung eines Fersensporns 03/2021"],
  ["a suspicion", "CT vom 03.05.2021: Rezidiv?"],
  ["a negation", "Im CT vom 03.02.2020 keine Leber- oder Lungenmetastasen."],
  ["a negation", "Eine Chemotherapie wurde nicht durchgeführt."],
  ["a condition", "Bei Progress käme Paclitaxel in Frage."],
  ["a relative's therapy", "Die Schwester erhielt 2020 Tamoxifen."],
  ["a relative's death", "Der Vater hatte Darmkrebs, wurde operiert und verstarb 2019."],
  ["another disease's operation", "Z.n. Hysterektomie 1998, Z.n. Knie-TEP 03/2021"],
  ["another disease's drug", "MTX wegen rheumatoider Arthritis seit 2020"],
  ["a port", "Portanlage am 03.03.2020"],
  [
    "a biopsy without a tumor",
    "Hier steht ein langer Satz, der von ganz anderen Dingen handelt und viel Platz einnimmt, weil er noch lange nicht zu Ende ist und weitergeht.⏎⏎Die Biopsie vom 03.05.2021 zeigte eine Gastritis.",
  ],
  ["a regional node", "Perigastrische Lymphknotenmetastasen"],
])("%s is no event: %s", ([, body]) => {
  expect(timelineOf(about("Magenkarzinom", body))).toBe("");
});

test("a letter without a tumor has no operation and no course", () => {
  expect(timelineOf("Sigmadivertikulitis, Rezidiv 07/2022. Am 01.09.2022 Sigmaresektion.")).toBe("");
});

test("a denied recurrence is a remission", () => {
  const events = eventsIn(about("Magenkarzinom", "Im CT vom 03.05.2021 kein Anhalt für ein Rezidiv."));
  expect(events).toMatchObject([{ kind: "course", date: "2021-05-03", values: { status: "V" } }]);
});

test.for([
  ["death", "Bei der Mutter fand sich Krebs, sie ist am 03.05.2021 verstorben."],
  ["metastasis", "Im CT vom 03.05.2021 V.a. Lebermetastasen."],
  ["death", "Ihr Vater ist am 03.05.2021 auf unserer Station verstorben."],
  ["metastasis", "Seit 03/2021 disseminierte Erkrankung."],
  ["operation", "Grauer Star, OP 02/2021"],
  ["radiotherapy", "Bei Gonarthrose 03/2021 Bestrahlung mit 3 Gy"],
])("a doubtful %s is flagged, and not dropped: %s", ([kind, body]) => {
  expect(eventsIn(about("Magenkarzinom", body), kind).map(({ reasons }) => reasons)).toEqual([
    expect.arrayContaining(["event-doubtful"]),
  ]);
});

test.for([
  ["ADR", "Restaging 03/2021: neue Raumforderung der linken Nebenniere."],
  ["OSS", "Szintigraphie 03/2021: metastasentypische Mehranreicherungen im Achsenskelett."],
  ["PUL", "CT 03/2021: Lungenrundherde, hochgradig malignitätsverdächtig."],
  ["LYM", "PET 03/2021: neue FDG-avide Lymphknoten mediastinal."],
  ["HEP", "Leberbiopsie am 03.03.2021: Adenokarzinom."],
  ["HEP", "03/2021 Lebermetatasen"],
])("spread that is only described is a flagged metastasis: %s, %s", ([site, body]) => {
  expect(eventsIn(about("Magenkarzinom", body), "metastasis")).toMatchObject([{ values: { site }, needsReview: true }]);
});

test.for([
  ["Herr Muster, † 03.05.2021", "death 2021-05-03"],
  ["Er konnte am 03.05.2021 in Ruhe sterben.", "death 2021-05-03"],
  ["Vater † 2010", ""],
])("a death has many wordings: %s", ([body, expected]) => {
  expect(timelineOf(about("Magenkarzinom", body))).toBe(expected);
});

test.for([
  "03.03.2020 Gastrektomie.⏎Am 03.05.2021 Kontrolle nach Gastrektomie.",
  "03.03.2020 Gastrektomie.⏎CT vom 03.05.2021: Z.n. Gastrektomie.",
  "Am 03.03.2020 nach Aufklärung Gastrektomie.",
  "Am 03.03.2020 nach Chemotherapie (01-02/2020) Gastrektomie.",
  "Am 03.03.2020 in Narkose resezierten wir den Tumor.",
])("an operation takes its own day, and not one beside it: %s", (body) => {
  expect(timelineOf(about("Magenkarzinom", body), "operation")).toBe("operation 2020-03-03");
});
