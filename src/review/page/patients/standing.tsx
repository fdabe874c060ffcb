import type { ComponentChildren, VNode } from "preact";
import type { PatientTumor } from "../../../cases/patient.js";
import { PATIENT_FLAG_WORDS, STANDING_WORDS } from "../../../wording/decisions.js";
import { Badge, Flags } from "../parts/messages.js";
import { shortTumor } from "../words.js";

export function StandingBadge({ standing }: Pick<PatientTumor, "standing">): VNode {
  return <Badge tone={standing === "conflicting" ? "warn" : "plain"}>{STANDING_WORDS[standing]}</Badge>;
}

/** How it stands beside the documented tumors, and the remarks that ask nothing. */
export function Standing({ tumor, children }: { tumor: PatientTumor; children?: ComponentChildren }): VNode {
  const { standing, known, flags, questions } = tumor;
  const remarks = flags.filter((flag) => !questions.some((question) => question.flag === flag));
  return (
    <>
      <div class="buttons">
        <StandingBadge standing={standing} />
        <small class="muted">
          {known
            ? `Dokumentiert als ${known.id}: ${shortTumor(known)}`
            : standing === "new" && "nicht unter den dokumentierten Tumoren"}
        </small>
        {children}
      </div>
      <Flags texts={remarks.map((flag) => PATIENT_FLAG_WORDS[flag])} />
    </>
  );
}
