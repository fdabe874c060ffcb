// The histology, stages and metastases that a diagnosis, an operation or a course holds.
import type { RegistryMessage } from "../../../cases/registry-message.js";
import { parseTnm } from "../../../oncology/tnm-parts.js";
import { toFreeText } from "../characters.js";
import { eventsOf, type Stated, toCoded, toDatum, toDay, toMenge } from "./elements.js";

const UICC_STAGES = `okk 0 0a 0is I IA IA1 IA2 IA3 IB IB1 IB2 IC II IIA IIA1 IIA2 IIB IIC III IIIA IIIA1 IIIA2 IIIB IIIC
  IIIC1 IIIC2 IIID IS IV IVA IVA1 IVA2 IVB IVC`.split(/\s+/);

export function toHistologie(message: RegistryMessage): object | undefined {
  const histology = eventsOf(message, "histology").find(({ values }) => values.grading);
  if (!histology) return undefined;
  const { id, date, values } = histology;
  // Where no node was examined, the registries want no counts.
  const [nodes, sentinels] = [values.nodesExamined, values.sentinelsExamined];
  return {
    "@Histologie_ID": id ?? undefined,
    Tumor_Histologiedatum: toDatum(date),
    Morphologie_ICD_O: toCoded(values.morphology, message.versions.morphology),
    Grading: values.grading?.replace(/^G/, ""),
    ...(nodes !== 0 && { LK_untersucht: nodes, LK_befallen: values.nodesPositive }),
    ...(sentinels !== 0 && { Sentinel_LK_untersucht: sentinels, Sentinel_LK_befallen: values.sentinelsPositive }),
  };
}

export function toMetastasen(message: RegistryMessage): object | undefined {
  const metastases = eventsOf(message, "metastasis");
  return toMenge(
    "Fernmetastase",
    metastases.map(({ date, values }) => ({ Diagnosedatum: toDatum(date), Lokalisation: values.site })),
  );
}

function listedUicc({ values }: Stated<"stage">): string | undefined {
  const spelled = values.uicc?.replaceAll(" ", "").toUpperCase();
  return UICC_STAGES.find((stage) => stage.toUpperCase() === spelled);
}

/** A TNM needs T, N, M or a UICC stage. */
export function makesTnm(stage: Stated<"stage">): boolean {
  const { T, N, M } = parseTnm(stage.values.tnm ?? "") ?? {};
  return Boolean(T ?? N ?? M ?? listedUicc(stage));
}

/** `day` is that of the operation or examination, for a stage that has none of its own. */
export function toTnm(message: RegistryMessage, stage: Stated<"stage"> | undefined, day?: string): object | undefined {
  if (!stage) return undefined;
  const { id, date, values } = stage;
  const { y, r, a, T, m, N, M } = parseTnm(values.tnm ?? "") ?? {};
  return {
    "@ID": id ?? undefined,
    Datum: toDay(date) ?? day,
    Version: message.versions.tnm,
    ...{ ...(y && { y_Symbol: "y" }), ...(r && { r_Symbol: "r" }), ...(a && { a_Symbol: "a" }) },
    ...{ c_p_u_Praefix_T: T?.prefix, T: T?.value, m_Symbol: m },
    ...{ c_p_u_Praefix_N: N?.prefix, N: N?.value, c_p_u_Praefix_M: M?.prefix, M: M?.value },
    ...{ L: values.lymphatic, V: values.venous, Pn: values.perineural, S: values.serum },
    UICC_Stadium: listedUicc(stage),
  };
}

/** With a UICC stage that the schema's list lacks, such as IB3. */
export function toKlassifikationen(message: RegistryMessage): object | undefined {
  const classifications = eventsOf(message, "stage").flatMap((stage) => {
    const { system, systemStage, uicc } = stage.values;
    const Datum = stage.date?.length === 4 ? undefined : toDatum(stage.date);
    return [
      [system, systemStage],
      ["UICC", listedUicc(stage) ? undefined : uicc],
    ].flatMap(([name, value]) =>
      name && value ? { Datum, Name: toFreeText(name, 255), Stadium: toFreeText(value, 30) } : [],
    );
  });
  return toMenge("Weitere_Klassifikation", classifications);
}
