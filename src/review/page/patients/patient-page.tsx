import type { VNode } from "preact";
import type { PatientTumor } from "../../../cases/patient.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import type { PatientView } from "../../api.js";
import { useKeys } from "../keys.js";
import { CaseState } from "../list/case-table.js";
import { Badge, Problem } from "../parts/messages.js";
import { Gaps, TumorFacts } from "../parts/tumor-facts.js";
import { go, link } from "../route.js";
import { useLoaded, withQuery } from "../server.js";
import { diagnosisDate, signed } from "../words.js";
import { Standing } from "./standing.js";

function caseLink(id: number, patient: string | null): string {
  return link(`fall/${id}`, { patient, state: "all" });
}

export function PatientPage({ id }: { id: string }): VNode {
  const { data: patient, problem } = useLoaded<PatientView>(withQuery("patient", { id }));
  useKeys({ Escape: () => go(link("patienten")) });
  return (
    <div class="columns">
      <div class="buttons across">
        <a class="button quiet" href={link("patienten")}>
          ‹ Patienten <kbd>Esc</kbd>
        </a>
        <h1 class="cut">Patient {id}</h1>
      </div>
      <div class="stack">
        <Problem problem={problem} />
        {patient?.tumors.length === 0 && <h2 class="no-tumor">Aus den Briefen ist kein Tumor erfasst</h2>}
        {patient?.tumors.map((tumor) => (
          <MergedTumor key={tumor.tumorId} tumor={tumor} patient={patient} />
        ))}
      </div>
      {patient && (
        <section class="panel">
          <h2>Briefe</h2>
          {patient.cases.map((row) => (
            <div key={row.id} class="buttons">
              <a class="grow cut" href={caseLink(row.id, id)}>
                {row.name}
              </a>
              <CaseState {...row} />
            </div>
          ))}
          <h2>Bereits dokumentiert</h2>
          {patient.known.length === 0 && <p class="muted">Für diesen Patienten ist kein Tumor importiert.</p>}
          {patient.known.map((known) => (
            <p key={known.id}>
              <b>
                {known.code} {known.side}
              </b>{" "}
              · {diagnosisDate(known)} <span class="muted">· ID {known.id}</span>
            </p>
          ))}
        </section>
      )}
    </div>
  );
}

function MergedTumor({ tumor, patient }: { tumor: PatientTumor; patient: PatientView }): VNode {
  return (
    <article class="card">
      <TumorFacts values={tumor.values} titles={patient.titles}>
        {tumor.decided ? <Badge tone="good">bestätigt</Badge> : <Badge tone="plain">ungeprüft</Badge>}
      </TumorFacts>
      <Standing tumor={tumor} />
      <table class="sources" aria-label="Quellen">
        <tbody>
          {tumor.sources.map(({ case: letter, tumor: { id, values, decision } }) => (
            <tr key={id}>
              <td class="cut">
                <a href={caseLink(letter.id, patient.id)}>{letter.name}</a>
              </td>
              <td>
                <b>
                  {values.code} {values.side}
                </b>{" "}
                · {diagnosisDate(values)}
              </td>
              <td class="muted">
                {decision ? `${VERDICTS_IN_GERMAN[decision.verdict]}: ${signed(decision)}` : "ungeprüft"}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Gaps gaps={patient.gaps[tumor.tumorId]} />
      <small class="muted">
        Tumor-ID {tumor.tumorId}
        {tumor.formerIds.length > 0 && `, früher ${tumor.formerIds.join(", ")}`}
      </small>
    </article>
  );
}
