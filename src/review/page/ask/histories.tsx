import type { VNode } from "preact";
import type { Anamnesis, FieldProposal } from "../../../ask/reply.js";
import type { PatientTumor } from "../../../cases/patient.js";
import type { PatientRecord } from "../../api.js";
import { Button } from "../parts/controls.js";
import { Badge } from "../parts/messages.js";
import { fieldName, valueInWords } from "../parts/tumor-facts.js";
import { leadOf } from "../patients/merged-tumor.js";
import type { OpenPatient } from "../patients/use-patient.js";
import { Quoted, Status, UnreadLetters } from "./quotes.js";

interface Props {
  open: OpenPatient;
  patient: PatientRecord;
  anamnesis: Anamnesis;
}

export function TumorHistory({ open, patient, anamnesis }: Props): VNode {
  const { tumorId, code, label, turns, requests, unasked } = anamnesis;
  const tumor = patient.tumors.find((one) => one.tumorId === tumorId);
  return (
    <article>
      <h2>
        {code} {label}
      </h2>
      {turns.length === 0 && <p class="muted">Keine Angabe ist offen.</p>}
      {turns.map(({ topic, question, status, proposals, unread }) => (
        <div key={topic}>
          <div class="buttons">
            <b title={question}>{topic}</b>
            {status !== "answered" && <Status status={status} />}
          </div>
          {proposals.map((proposal) => (
            <div key={proposal.value} class="buttons proposal">
              <Quoted patient={patient.id} quote={proposal.quote} />
              {tumor && <Accept {...{ open, tumor, proposal }} />}
            </div>
          ))}
          {status === "incomplete" && <UnreadLetters unread={unread} />}
        </div>
      ))}
      {requests.map(({ report, topics }) => (
        <p key={report} class="note plain">
          <b>Bitte anfordern:</b> {report} (für {topics.join(", ")})
        </p>
      ))}
      {unasked.length > 0 && (
        <p class="muted">
          Noch nicht gefragt: {unasked.join(", ")}. Übernehmen Sie, was stimmt, und suchen Sie erneut.
        </p>
      )}
    </article>
  );
}

function Accept(props: { open: OpenPatient; tumor: PatientTumor; proposal: FieldProposal }): VNode {
  const { open, tumor } = props;
  const { field, value } = props.proposal;
  const named = `${fieldName(field)}: ${valueInWords(field, value)}`;
  if (tumor.values[field]?.split("; ").includes(value)) return <Badge tone="good">{named}</Badge>;
  const accept = (): unknown => open.act({ kind: "choose", tumor: leadOf(tumor), field, value }, `${named}.`);
  return <Button onClick={accept}>{named} übernehmen</Button>;
}
