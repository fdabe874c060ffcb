// The histology, stages and metastases of a Diagnose, an OP or a Verlauf, with the values of its organ modules.
import type { DocumentedEvent } from "../../cases/events/event.js";
import type { ValuesOf } from "../../fields/events/event.js";
import type { Element } from "../../files/office/xml.js";
import { formatTnm, type TnmCategory } from "../../oncology/tnm-parts.js";
import { allAt, at, dateAt, numberAt, textAt, toEvent } from "./elements.js";

export function findingsIn(body: Element): DocumentedEvent[] {
  const metastases = allAt(body, "Menge_FM/Fernmetastase").map((one) =>
    toEvent("metastasis", { date: dateAt(one, "Diagnosedatum") }, { site: textAt(one, "Lokalisation") }),
  );
  return [histologyIn(body), ...stagesIn(body), ...metastases].filter(({ values }) => Object.keys(values).length > 0);
}

function histologyIn(body: Element): DocumentedEvent {
  const [histology, breast, bowel, prostate, melanoma] = [
    ...["Histologie", "Modul_Mamma", "Modul_Darm", "Modul_Prostata", "Modul_Malignes_Melanom"],
  ].map((name) => at(body, name));
  const [first, second, sum] = ["GradPrimaer", "GradSekundaer", "ScoreErgebnis"].map((name) =>
    textAt(prostate, `GleasonScore/${name}`),
  );
  const date = dateAt(histology, "Tumor_Histologiedatum") ?? dateAt(prostate, "DatumStanzen");
  return toEvent(
    "histology",
    { id: histology?.attributes.Histologie_ID, date },
    {
      morphology: textAt(histology, "Morphologie_ICD_O/Code"),
      topography: histology && textAt(body, "Primaertumor_Topographie_ICD_O/Code"),
      grading: textAt(histology, "Grading")?.replace(/^[0-4X]$/, "G$&"),
      nodesExamined: numberAt(histology, "LK_untersucht"),
      nodesPositive: numberAt(histology, "LK_befallen"),
      sentinelsExamined: numberAt(histology, "Sentinel_LK_untersucht"),
      sentinelsPositive: numberAt(histology, "Sentinel_LK_befallen"),
      gleason: [first && second && `${first}+${second}`, sum].filter(Boolean).join("=") || undefined,
      gleasonFrom: textAt(prostate, "AnlassGleasonScore"),
      coresTaken: numberAt(prostate, "AnzahlStanzen"),
      coresPositive: numberAt(prostate, "AnzahlPosStanzen"),
      coreShare: numberAt(prostate, "CaBefallStanze/Prozentzahl"),
      estrogen: textAt(breast, "HormonrezeptorStatus_Oestrogen"),
      progesterone: textAt(breast, "HormonrezeptorStatus_Progesteron"),
      her2: textAt(breast, "Her2neuStatus"),
      invasiveSize: numberAt(breast, "TumorgroesseInvasiv"),
      dcisSize: numberAt(breast, "TumorgroesseDCIS"),
      aboralMargin: numberAt(bowel, "RektumAbstandAboralerResektionsrand"),
      circumferentialMargin: numberAt(bowel, "RektumAbstandCircResektionsebene"),
      tmeQuality: textAt(bowel, "RektumQualitaetTME"),
      ras: textAt(bowel, "RASMutation"),
      thickness: numberAt(melanoma, "Tumordicke"),
      safetyMargin: numberAt(melanoma, "Sicherheitsabstand_Primaertumor"),
      ulceration: textAt(melanoma, "Ulzeration"),
    },
  );
}

/** The modules' values go with the first stage. */
function stagesIn(body: Element): DocumentedEvent[] {
  const formulas = ["cTNM", "pTNM", "TNM"]
    .flatMap((name) => allAt(body, name))
    .map((tnm) => toEvent("stage", { id: tnm.attributes.ID, date: dateAt(tnm, "Datum") }, stageIn(tnm)));
  const others = allAt(body, "Menge_Weitere_Klassifikation/Weitere_Klassifikation").map((one) =>
    toEvent(
      "stage",
      { date: dateAt(one, "Datum") },
      { system: textAt(one, "Name"), systemStage: textAt(one, "Stadium") },
    ),
  );
  const modules = toEvent(
    "stage",
    {},
    {
      // A course has its own.
      psa: body.name === "Verlauf" ? undefined : numberAt(body, "Modul_Prostata/PSA"),
      menopause: textAt(body, "Modul_Mamma/Praetherapeutischer_Menopausenstatus"),
      rectumHeight: numberAt(body, "Modul_Darm/RektumAbstandAnokutanlinie"),
      ldh: numberAt(body, "Modul_Malignes_Melanom/LDH"),
    },
  );
  const [first = modules, ...rest] = [...formulas, ...others];
  return [{ ...first, values: { ...first.values, ...modules.values } }, ...rest];
}

function stageIn(tnm: Element): ValuesOf<"stage"> {
  const category = (letter: string): TnmCategory | undefined => {
    const value = textAt(tnm, letter)?.replaceAll(" ", "");
    return value ? { prefix: textAt(tnm, `c_p_u_Praefix_${letter}`), value } : undefined;
  };
  const has = (symbol: string): boolean => textAt(tnm, `${symbol}_Symbol`) !== undefined;
  const parts = { T: category("T"), N: category("N"), M: category("M"), m: textAt(tnm, "m_Symbol") };
  return {
    tnm: formatTnm({ y: has("y"), r: has("r"), a: has("a"), ...parts }) || undefined,
    ...{
      lymphatic: textAt(tnm, "L"),
      venous: textAt(tnm, "V"),
      perineural: textAt(tnm, "Pn"),
      serum: textAt(tnm, "S"),
    },
    uicc: textAt(tnm, "UICC_Stadium"),
  };
}
