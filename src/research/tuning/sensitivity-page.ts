import * as Plot from "@observablehq/plot";
import { max, median } from "d3-array";
import { html, raw } from "hono/html";
import { htmlPage } from "../../evaluation/html-page.js";
import { COLOURS, draw } from "../../evaluation/plot.js";
import { FEWEST_CLUSTERS, type Interval } from "../../evaluation/statistics.js";
import { ROW_HEIGHT } from "../study/report/plots.js";
import type { QuestionSensitivity, Sensitivity } from "./spread.js";

interface Row {
  name: string;
  /** One a wording. */
  values: (number | null)[];
  interval?: Interval | null;
}

/** One file that loads nothing and holds no text of a letter. */
export function sensitivityPage({ by, models }: Sensitivity): string {
  const figure = (title: string, domain: Interval, rowsOf: (question: QuestionSensitivity) => Row[]): unknown => {
    const plots = models.flatMap(({ model, documents, questions }) => {
      const rows = questions
        .flatMap((one) => rowsOf(one).map((row) => ({ ...row, name: `Step ${one.step}: ${one.question}${row.name}` })))
        .filter(({ values }) => values.some((value) => value !== null));
      if (rows.length === 0) return [];
      return html`<figure><figcaption><b>${model}</b> ${documents} documents</figcaption>${raw(stripPlot(rows, domain))}</figure>`;
    });
    return plots.length > 0 ? html`<h3>${title}</h3>${plots}` : "";
  };
  const body = html`<h1>Sensitivity to wording</h1>
<p><span class="key"><b style="color:${COLOURS.best}">●</b> a wording</span><span class="key"><b style="color:${COLOURS.own}">○</b> the one in use</span><span class="key"><b>|</b> the median</span></p>
${figure("Share of right answers", [0, 1], ({ wordings }) => [{ name: "", values: wordings.map(({ accuracy }) => accuracy.value) }])}
${figure("AUROC of the yes/no questions", [0, 1], ({ wordings }) => [{ name: "", values: wordings.map(({ auroc }) => auroc) }])}
${figure(
  `Gap by ${by}, with a grey 95% interval where both subgroups have ${FEWEST_CLUSTERS} patients`,
  [-1, 1],
  ({ subgroups }) =>
    subgroups.flatMap(({ name, gap }) =>
      gap ? [{ name: `, ${name} − ${subgroups[0]?.name}`, values: gap.byWording, interval: gap.interval }] : [],
    ),
)}`;
  return htmlPage("Sensitivity to wording", body);
}

function stripPlot(rows: Row[], domain: Interval): string {
  // Each wording has a height of its own within the row, so that equal scores do not hide each other.
  const points = rows.flatMap(({ name, values }) =>
    values.map((value, at) => ({ name, value, at, height: (at + 0.5) / values.length })),
  );
  const axes = { fy: "name", x: "value", y: "height" };
  return draw({
    height: rows.length * 2.5 * ROW_HEIGHT + 40,
    marginLeft: Math.min(400, 24 + 7 * (max(rows, ({ name }) => name.length) ?? 0)),
    marginTop: 10,
    marginBottom: 30,
    x: { domain, tickFormat: String, label: null, grid: true, inset: 10 },
    y: { domain: [1, 0], axis: null, inset: 4 },
    fy: { domain: rows.map(({ name }) => name), label: null, axis: "left", padding: 0.1 },
    marks: [
      Plot.frame({ stroke: "#ccc" }),
      Plot.rect(
        rows.filter(({ interval }) => interval),
        { fy: "name", x1: (row) => row.interval[0], x2: (row) => row.interval[1], fillOpacity: 0.1 },
      ),
      Plot.ruleX(rows, { fy: "name", x: (row: Row) => median(row.values), strokeWidth: 2 }),
      Plot.dot(points, { ...axes, fill: COLOURS.best, r: 3, title: ({ at }) => `Wording ${at + 1}` }),
      Plot.dot(points, { ...axes, filter: ({ at }) => at === 0, stroke: COLOURS.own, r: 5 }),
    ],
  });
}
