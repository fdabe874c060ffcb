import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CaseList, Desk } from "../../api.js";
import { useKeys } from "../keys.js";
import { Button, Check, Choice } from "../parts/controls.js";
import { Empty, Problem } from "../parts/messages.js";
import { focusRow, offsetOf, PAGE_SIZE, Paging } from "../parts/paging.js";
import { Search } from "../parts/search.js";
import { go, link, notice } from "../route.js";
import { type Query, useLoaded, withQuery } from "../server.js";
import { number } from "../words.js";
import { BulkDialog, BulkResult, undoBulk } from "./bulk.js";
import { CaseTable, lastOpened } from "./case-table.js";
import { filterOf, LIST_NAMES } from "./filter.js";

const STATES: [string, string][] = [
  ["", "Offene"],
  ["closed", "Geprüfte"],
  ["all", "Offene und geprüfte"],
];
const ONLY: [string, string][] = [
  ["", "Alle Fälle"],
  ["flagged", "Nur mit Hinweis"],
  ["asks", "Nur mit Frage"],
  ["routine", "Nur Routinefälle"],
  ["reportable", "Nur meldepflichtige"],
  ["without-patient", "Nur ohne Patient"],
];

export function WorkList({ query, counts }: { query: Record<string, string>; counts: Desk["counts"] }): VNode {
  const [filter, offset] = [filterOf(query), offsetOf(query)];
  const path = withQuery("cases", { ...filter, offset, limit: PAGE_SIZE });
  const { data, problem, isCurrent } = useLoaded<CaseList>(path, JSON.stringify(counts));
  const [isBulk, setBulk] = useState(false);
  const changed = (changes: Query): string => link("liste", { ...query, offset: 0, ...changes });
  const change = (changes: Query): void => go(changed(changes), "replaceState");
  const canBulk = counts.routine > 0 && query.state !== "closed";
  useKeys({
    ...Object.fromEntries(LIST_NAMES.map(([list], index) => [index + 1, () => change({ list })])),
    s: canBulk && (() => setBulk(true)),
    z: () => (notice.get()?.undo ?? undoBulk)(),
  });
  useEffect(() => {
    if (!isCurrent || document.activeElement?.matches("input, select")) return;
    const last = document.querySelector<HTMLElement>(`a[data-case="${lastOpened.get()}"]`);
    if (last) last.focus();
    else focusRow(0);
  }, [isCurrent, path]);

  return (
    <div class="listing">
      <h1 class="unseen">Arbeitsliste</h1>
      <div class="buttons">
        <nav class="tabs grow" aria-label="Listen">
          {LIST_NAMES.map(([list, name]) => (
            <a key={list} href={changed({ list })} aria-current={list === (query.list ?? "") ? "true" : undefined}>
              {name}
              <span class="count" title="offene Fälle">
                {number(counts[list || "open"])}
              </span>
            </a>
          ))}
        </nav>
        <Button shortcut="S" disabled={!canBulk} onClick={() => setBulk(true)}>
          Routinefälle bestätigen
        </Button>
      </div>
      <div class="buttons filters">
        <Search
          label="Datei, Patient, Code, Diagnose, Datum"
          value={query.search ?? ""}
          onValue={(search) => change({ search })}
        />
        <Check checked={!!query.inText} onValue={(inText) => change({ inText })}>
          auch im Brieftext
        </Check>
        <Choice label="Stand" value={query.state ?? ""} options={STATES} onValue={(state) => change({ state })} />
        <Choice label="Auswahl" value={query.only ?? ""} options={ONLY} onValue={(only) => change({ only })} />
        {query.patient && <Button onClick={() => change({ patient: null })}>Patient {query.patient} ✕</Button>}
        {data && <Paging offset={offset} total={data.total} onOffset={(to) => change({ offset: to })} />}
      </div>
      <BulkResult />
      <Problem problem={problem} />
      {data &&
        (data.total > 0 ? (
          <CaseTable rows={data.rows} query={query} isCurrent={isCurrent} />
        ) : (
          <Nothing query={query} counts={counts} />
        ))}
      {isBulk && <BulkDialog filter={filter} onClose={() => setBulk(false)} />}
    </div>
  );
}

function Nothing({ query, counts }: { query: Record<string, string>; counts: Desk["counts"] }): VNode {
  if (counts.open + counts.closed === 0) {
    return (
      <Empty title="Noch keine Briefe">
        <p>Ziehen Sie Dateien oder einen Ordner auf diese Seite.</p>
        <a href={link("einlesen")}>Briefe einlesen</a>
      </Empty>
    );
  }
  if (counts.open === 0 && !query.state && !query.search) {
    return (
      <Empty title="Alles geprüft">
        <a href={link("liste", { state: "closed" })}>Geprüfte Fälle ansehen</a>
        <a href={link("export")}>Zum Export</a>
      </Empty>
    );
  }
  return (
    <Empty title={query.state ? "Kein Fall passt zu dieser Auswahl" : "Kein offener Fall passt zu dieser Auswahl"}>
      <a href={link("liste", { state: "all", search: query.search, inText: query.inText })}>
        In allen Listen nachsehen, auch unter den geprüften
      </a>
    </Empty>
  );
}
