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
  ["a suspicion", "Im CT vom 03.05.2021 V.a. Lebermetastasen."],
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
  ["metastasis", "Im CT vom 03.05.2021 dringender Verdacht auf Lebermetastasen."],
])("a doubtful %s is flagged, and not dropped", ([kind, body]) => {
  expect(eventsIn(about("Magenkarzinom", body), kind).map(({ reasons }) => reasons)).toEqual([
    expect.arrayContaining(["event-doubtful"]),
  ]);
});
