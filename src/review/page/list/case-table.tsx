import type { VNode } from "preact";
import type { CaseRow } from "../../../cases/case-row.js";
import { kindOf } from "../../../fields/events/event.js";
import { CAUTION_WORDS, DISMISSAL_WORDS, PATIENT_FLAG_WORDS } from "../../../wording/decisions.js";
import { causeInGerman } from "../../../wording/failures.js";
import { REASONS_IN_GERMAN, WARNINGS_IN_GERMAN } from "../../../wording/results.js";
import { Badge } from "../parts/messages.js";
import { link } from "../route.js";
import { shared } from "../shared.js";
import { diagnosisDate, signed } from "../words.js";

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
                <a class="row-link" data-case={row.id} href={link(`fall/${row.id}`, props.query)} title={row.file}>
                  {row.file}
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

export function CaseState({ closed, status, flagged, asks, newEvents, dismissal }: CaseRow): VNode {
  if (closed && asks.length > 0) return <Badge tone="warn">Frage</Badge>;
  if (closed && newEvents.length > 0) return <Badge tone="warn">Neues</Badge>;
  if (closed) return <Badge tone="good">{dismissal ? "erledigt" : "geprüft"}</Badge>;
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

export function remarkOn({ closed, dismissal, error, flags, asks, newEvents, isChanged }: CaseRow): string {
  if (closed && asks.length + newEvents.length === 0)
    return [dismissal ? DISMISSAL_WORDS[dismissal] : [], signed(closed)].flat().join(": ");
  if (error !== null && !closed) return causeInGerman(error);
  const ofLetter = [
    ...(isChanged ? ["Die Datei hat eine neue Fassung"] : []),
    ...flags.warnings.map((warning) => WARNINGS_IN_GERMAN[warning]),
    ...flags.reasons.map((reason) => REASONS_IN_GERMAN[reason]),
    ...flags.cautions.map((caution) => CAUTION_WORDS[caution]),
    ...(flags.ownField ? [PATIENT_FLAG_WORDS["unreviewed-fields"]] : []),
  ];
  const [first = "", ...others] = [...asks.map((flag) => PATIENT_FLAG_WORDS[flag]), ...(closed ? [] : ofLetter)];
  const news = newEvents.length > 0 && `Neu: ${newEvents.map((kind) => kindOf(kind).label).join(", ")}`;
  return [others.length > 0 ? `${first} (+${others.length})` : first, news].filter(Boolean).join(" · ");
}
