import { describe, expect, test } from "vitest";
import { flagsIn, tumorsIn } from "./read.js";

describe("a tumor named for another reason is set aside, and the document flagged", () => {
  test.each([
    "Die Diagnose eines Magenkarzinoms wurde revidiert.",
    "Das im Vorbrief genannte Lymphom ist zu streichen.",
    "Abszess, zunächst für ein Glioblastom gehalten",
    "klinisch Basaliom, histologisch nur Narbe",
    "Es handelt sich nicht, wie befürchtet, um ein Melanom.",
    "Lymphom, Seminom und Sarkom wurden ausgeschlossen.",
    "Nierentransplantation (Spender: Z.n. Melanom 2001)",
    "Zweites Kind mit Neuroblastom",
    "Mann 2019 an Magenkrebs verstorben",
    "Teilnahme am Vorsorgeprogramm Darmkrebs",
    "Wahnhafte Überzeugung, an Leukämie zu leiden",
    "Pflege des Ehemanns, Magenkarzinom",
  ])("%s", (text) => {
    expect(tumorsIn(text)).toBe("");
    expect(flagsIn(text)).toContain("mention-unaccounted");
  });
});

describe("a plain cue or sign sets a tumor aside", () => {
  test.each([
    "Ø Lymphom",
    "Magenkarzinom (Verdacht)",
    "Magenkarzinom C16.9 V",
    "Magenkarzinom (C16.9 A)",
    "Ein Plasmozytom scheidet somit aus.",
    "Magenkarzinom in keiner Probe nachweisbar",
    "Transformation in eine AML ausgeschlossen",
    "Risiko für Darmkrebs 50 %, für ein Magenkarzinom 10 %",
    "DD Lymphom, Hämatom, Lipom",
    "Der Patient versorgt seine an Leukämie erkrankte Tochter.",
    "Stammzellspender für den Bruder mit AML",
    "Darmkrebs bei zwei Verwandten",
  ])("%s", (text) => {
    expect(tumorsIn(text)).toBe("");
  });
});

describe("the same words leave the patient's tumor alone", () => {
  test.each([
    ["Diagnose: Magenkarzinom, Wunde revidiert", "C16"],
    ["Hauptdiagnose Magenkarzinom, Hyponatriämie korrigiert", "C16"],
    ["Diagnose revidiert: Pleuramesotheliom", "C45"],
    ["Zunächst als Magenkarzinom gewertet, histologisch bestätigt", "C16"],
    ["Einschluss in eine Studie bei Magenkarzinom", "C16"],
    ["Nierenlebendspender, Z.n. Melanom 2001", "C43 2001"],
    ["Kind mit Nephroblastom", "C64"],
    ["Wie die Mutter an einem Mammakarzinom erkrankt", "C50"],
    ["3 cm Ø Nierenzellkarzinom", "C64"],
    ["Magenkarzinom C16.9 V.a. Rezidiv", "C16"],
    ["Magenkarzinom (Rezidivverdacht)", "C16"],
    ["Transformation in eine AML", "C92"],
    ["Magenkarzinom in keiner Probe mehr nachweisbar", "C16"],
    ["Keine Blastentransformation der CML", "C92"],
    ["Extramammärer Morbus Paget", "C44"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});
