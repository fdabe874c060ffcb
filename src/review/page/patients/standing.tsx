import type { VNode } from "preact";
import type { PatientTumor } from "../../../cases/patient.js";
import { PATIENT_FLAG_WORDS, STANDING_WORDS } from "../../../wording/decisions.js";
import type { PatientView } from "../../api.js";
import { Badge, Flags } from "../parts/messages.js";
import { link } from "../route.js";
import { diagnosisDate } from "../words.js";

export function StandingBadge({ standing }: Pick<PatientTumor, "standing">): VNode {
  return <Badge tone={standing === "conflicting" ? "warn" : "plain"}>{STANDING_WORDS[standing]}</Badge>;
}

export function Standing({ tumor: { standing, known, flags } }: { tumor: PatientTumor }): VNode {
  return (
    <>
      <div class="buttons">
        <StandingBadge standing={standing} />
        <small class="muted">
          {known
            ? `Dokumentiert als ${known.id}: ${known.code} ${known.side ?? ""} · ${diagnosisDate(known)}`
            : standing === "new" && "nicht unter den dokumentierten Tumoren"}
        </small>
      </div>
      <Flags texts={flags.map((flag) => PATIENT_FLAG_WORDS[flag])} />
    </>
  );
}

/** How a case's tumor stands among those of its patient. */
export function AmongOthers({ patient, tumor }: { patient: PatientView; tumor: number }): VNode | null {
  const merged = patient.tumors.find(({ sources }) => sources.some((source) => source.tumor.id === tumor));
  if (!merged) return null;
  const letters = new Set(merged.sources.map((source) => source.case.id)).size;
  return (
    <>
      <Standing tumor={merged} />
      {(letters > 1 || merged.flags.length > 0) && (
        <small>
          <a href={link("patienten", { id: patient.id })}>
            {letters > 1 ? `In ${letters} Briefen dieses Patienten genannt` : "Alle Tumoren dieses Patienten"}
          </a>
        </small>
      )}
    </>
  );
}
