import type { MessageType, RegistryMessage } from "../../../cases/registry-message.js";
import { toDiagnose } from "./diagnose.js";
import { toCoded, toDatum } from "./elements.js";
import { toOp } from "./op.js";
import { toSt } from "./st.js";
import { toSyst } from "./syst.js";
import { toTod } from "./tod.js";
import { toTumorkonferenz } from "./tumorkonferenz.js";
import { toVerlauf } from "./verlauf.js";

const WRITERS: Record<MessageType, (message: RegistryMessage) => object> = {
  Diagnose: toDiagnose,
  OP: toOp,
  ST: toSt,
  SYST: toSyst,
  Verlauf: toVerlauf,
  Tod: toTod,
  Tumorkonferenz: toTumorkonferenz,
};

/** The element of its type. */
export function toBody(message: RegistryMessage): object {
  return WRITERS[message.type](message);
}

export function toMeldung(message: RegistryMessage, reporterId: string | undefined): object {
  const { id, type, tumorId, tumor, versions } = message;
  return {
    "@Meldung_ID": id,
    "@Melder_ID": reporterId,
    Meldebegruendung: tumor.reportReason,
    Eigene_Leistung: tumor.ownService,
    Tumorzuordnung: {
      "@Tumor_ID": tumorId,
      Primaertumor_ICD: toCoded(tumor.code, versions.icd),
      Diagnosedatum: toDatum(tumor.firstDiagnosis, tumor.dateNote === "estimated"),
      Seitenlokalisation: tumor.side ?? undefined,
      Morphologie_ICD_O: toCoded(tumor.morphology, versions.morphology),
    },
    [type]: toBody(message),
  };
}
