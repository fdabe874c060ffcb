import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PATIENT_FLAG_WORDS } from "../../../wording/decisions.js";
import type { KnownImport, PatientList, PatientRow } from "../../api.js";
import { FileButton } from "../parts/controls.js";
import { Empty, Flags, Problem } from "../parts/messages.js";
import { focusRow, offsetOf, PAGE_SIZE, Paging } from "../parts/paging.js";
import { Search } from "../parts/search.js";
import { go, link } from "../route.js";
import { bytesOf, type Query, send, useLoaded, useTask, withQuery } from "../server.js";
import { counted, diagnosisDate, number } from "../words.js";
import { StandingBadge } from "./standing.js";

export function Patients({ query }: { query: Record<string, string> }): VNode {
  const [imported, setImported] = useState<KnownImport | null>(null);
  const [task, offset, search] = [useTask(), offsetOf(query), query.search ?? ""];
  const path = withQuery("patients", { search, offset, limit: PAGE_SIZE });
  const { data, problem, isCurrent } = useLoaded<PatientList>(path, imported);
  const change = (changes: Query): void => go(link("patienten", { search, ...changes }), "replaceState");
  const importKnown = async (file: File): Promise<void> => {
    setImported(null);
    const body = await bytesOf(file);
    setImported(await (await send(withQuery("known-tumors", { name: file.name }), { method: "PUT", body })).json());
  };
  useEffect(() => {
    if (isCurrent && !document.activeElement?.matches("input")) focusRow(0);
  }, [isCurrent]);
  return (
    <div class="listing">
      <div class="buttons">
        <h1 class="grow">Patienten</h1>
        <span class="muted">
          {data?.known
            ? counted(data.known, "dokumentierter Tumor", "dokumentierte Tumoren")
            : "CSV oder XLSX mit den Spalten Patient, Code, Seite, Datum, ID:"}
        </span>
        <FileButton
          label={task.isBusy ? "Wird importiert …" : "Dokumentierte Tumoren importieren"}
          accept=".csv,.xlsx"
          onFiles={([file]) => file && task.run(() => importKnown(file))}
        />
      </div>
      <div class="buttons filters">
        <Search label="Patient, Code, Diagnose" value={search} onValue={(to) => change({ search: to })} />
        {data && <Paging offset={offset} total={data.total} onOffset={(to) => change({ offset: to })} />}
      </div>
      <Problem problem={task.problem ?? problem} />
      {imported && (
        <>
          <p class="note good" role="status">
            Importiert: {number(imported.added)} neu, {number(imported.updated)} geändert, {number(imported.unchanged)}{" "}
            unverändert.
          </p>
          <Flags texts={[...imported.errors, ...imported.notes]} />
        </>
      )}
      {data?.total === 0 && (
        <Empty title={search ? "Kein Patient passt zur Suche" : "Noch kein Brief hat einen Patienten"}>
          <p>Die Nummer stammt aus einer Tabellenspalte, einem Muster (unter „Einlesen“) oder von Ihnen (P im Fall).</p>
          <a href={link("liste", { state: "all", only: "without-patient" })}>Briefe ohne Patient</a>
        </Empty>
      )}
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
          {rows.map(({ id, letters, open, tumors }) => (
            <tr key={id}>
              <td class="cut">
                <a class="row-link" href={link("patienten", { id })}>
                  {id}
                </a>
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
