import type { VNode } from "preact";
import type { CaseRow } from "../../../cases/case-row.js";
import { causeInGerman } from "../../../wording/failures.js";
import { REASONS_IN_GERMAN, WARNINGS_IN_GERMAN } from "../../../wording/results.js";
import { Badge } from "../parts/messages.js";
import { link } from "../route.js";
import { shared } from "../shared.js";
import { diagnosisDate, fileOf, signed } from "../words.js";

/** The list puts the focus back on it. */
export const lastOpened = shared<number | null>(null);

export function CaseTable(props: { rows: CaseRow[]; query: Record<string, string>; isCurrent: boolean }): VNode {
  return (
    <div class="sheet" aria-busy={!props.isCurrent}>
      <table class="cases">
        <thead>
          <tr>
            <th>Stand</th>
            <th>Dokument</th>
            <th>Patient</th>
            <th>Tumoren und Erstdiagnose</th>
            <th>Hinweis</th>
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row) => (
            <tr key={row.id}>
              <td>
                <CaseState {...row} />
              </td>
              <td class="cut">
                <a
                  class="row-link"
                  data-case={row.id}
                  href={link(`fall/${row.id}`, props.query)}
                  title={fileOf(row.source)}
                >
                  {row.name}
                </a>
              </td>
              <td class="cut">{row.patient ?? <span class="muted">–</span>}</td>
              <td>
                <TumorLines {...row} />
              </td>
              <td class="muted">{remarkOn(row)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function CaseState({ closed, status, flagged }: Pick<CaseRow, "closed" | "status" | "flagged">): VNode {
  if (closed) return <Badge tone="good">geprüft</Badge>;
  if (status !== "done") return <Badge tone="bad">{status === "failed" ? "nicht gelesen" : "unvollständig"}</Badge>;
  return flagged ? <Badge tone="warn">Hinweis</Badge> : <Badge tone="plain">offen</Badge>;
}

export function withoutTumor({ status, flagged }: Pick<CaseRow, "status" | "flagged">): string {
  return status !== "done" ? "Tumoren nicht ermittelt" : flagged ? "Kein gesicherter Tumor" : "Kein Tumor gefunden";
}

export function TumorLines(row: Pick<CaseRow, "tumors" | "status" | "flagged">): VNode {
  if (row.tumors.length === 0) return <span class="muted">{withoutTumor(row)}</span>;
  return (
    <>
      {row.tumors.map((tumor, index) => (
        <div key={index} class="tumor-line">
          <b>
            {tumor.code ?? "?"} {tumor.side}
          </b>
          <span class="cut">{tumor.label}</span>
          <span class={tumor.firstDiagnosis ? undefined : "muted"}>{diagnosisDate(tumor)}</span>
        </div>
      ))}
    </>
  );
}

function remarkOn({ closed, error, flags }: CaseRow): string {
  if (closed) return signed(closed);
  if (error !== null) return causeInGerman(error);
  const [first = "", ...others] = [
    ...flags.warnings.map((warning) => WARNINGS_IN_GERMAN[warning]),
    ...flags.reasons.map((reason) => REASONS_IN_GERMAN[reason]),
  ];
  return others.length > 0 ? `${first} (+${others.length})` : first;
}
