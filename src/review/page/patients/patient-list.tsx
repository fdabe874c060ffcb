import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { PATIENT_FLAG_WORDS } from "../../../wording/decisions.js";
import type { Desk, PatientList, PatientRow } from "../../api.js";
import { Choice } from "../parts/controls.js";
import { Empty, Problem } from "../parts/messages.js";
import { focusRow, offsetOf, PAGE_SIZE, Paging } from "../parts/paging.js";
import { Search } from "../parts/search.js";
import { go, link } from "../route.js";
import { type Query, useLoaded, withQuery } from "../server.js";
import { counted, diagnosisDate, number } from "../words.js";
import { StandingBadge } from "./standing.js";

const ONLY: [string, string][] = [
  ["", "Alle Patienten"],
  ["open", "Mit etwas zu prüfen"],
  ["asks", "Mit Frage oder Widerspruch"],
  ["new", "Mit neuem Tumor"],
  ["known", "Mit bekanntem Tumor"],
  ["conflicting", "Im Widerspruch zur Dokumentation"],
];

export function Patients({ query, counts }: { query: Record<string, string>; counts: Desk["counts"] }): VNode {
  const [offset, { search = "", only = "" }] = [offsetOf(query), query];
  const path = withQuery("patients", { search, only, offset, limit: PAGE_SIZE });
  const { data, problem, isCurrent } = useLoaded<PatientList>(path, JSON.stringify(counts));
  const change = (changes: Query): void => go(link("patienten", { search, only, ...changes }), "replaceState");
  useEffect(() => {
    if (isCurrent && !document.activeElement?.matches("input, select")) focusRow(0);
  }, [isCurrent]);
  return (
    <div class="listing">
      <div class="buttons">
        <h1 class="grow">Patienten</h1>
        {counts.withoutPatient > 0 && (
          <a class="note warn" href={link("liste", { only: "without-patient" })}>
            {counted(counts.withoutPatient, "offener Brief hat", "offene Briefe haben")} keinen Patienten
          </a>
        )}
      </div>
      <div class="buttons filters">
        <Search label="Nummer, Name, Code, Diagnose" value={search} onValue={(to) => change({ search: to })} />
        <Choice label="Auswahl" value={only} options={ONLY} onValue={(to) => change({ only: to })} />
        {data && <Paging offset={offset} total={data.total} onOffset={(to) => change({ offset: to })} />}
      </div>
      <Problem problem={problem} />
      {data?.total === 0 &&
        (search || only ? (
          <Empty title="Kein Patient passt zu dieser Auswahl" />
        ) : (
          <Empty title="Noch kein Brief hat einen Patienten">
            <p>
              Öffnen Sie einen Brief und drücken Sie P. Aus der Nummer, die Sie dort angeben, wird eine Regel für alle.
            </p>
            <a href={link("liste", { state: "all", only: "without-patient" })}>Briefe ohne Patient</a>
          </Empty>
        ))}
      {!!data?.total && <PatientTable rows={data.rows} />}
    </div>
  );
}

function PatientTable({ rows }: { rows: PatientRow[] }): VNode {
  return (
    <div class="sheet">
      <table class="patients">
        <thead>
          <tr>
            <th>Patient</th>
            <th>Briefe</th>
            <th>Tumoren und Erstdiagnose</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, letters, open, tumors }) => (
            <tr key={id}>
              <td class="cut">
                <a class="row-link" href={link("patienten", { id })}>
                  {id}
                </a>{" "}
                <span class="muted">{name}</span>
              </td>
              <td>
                {number(letters)} <span class="muted">· {open > 0 ? `${number(open)} offen` : "geprüft"}</span>
              </td>
              <td>
                {tumors.length === 0 && <span class="muted">–</span>}
                {tumors.map(({ tumorId, values, standing, flags }) => (
                  <div key={tumorId} class="tumor-line">
                    <b>
                      {values.code ?? "?"} {values.side}
                    </b>
                    <span class="cut">{values.label}</span>
                    <span>{diagnosisDate(values)}</span>
                    <span class="cut muted">
                      <StandingBadge standing={standing} /> {flags.map((flag) => PATIENT_FLAG_WORDS[flag]).join("; ")}
                    </span>
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
