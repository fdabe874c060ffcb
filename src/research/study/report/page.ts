import { groups } from "d3-array";
import { html, raw } from "hono/html";
import { type Html, htmlPage } from "../../../evaluation/html-page.js";
import { COLOURS } from "../../../evaluation/plot.js";
import type { Step } from "../../../extraction/paper/variants.js";
import { toItems } from "../items.js";
import type { Study, StudyRun } from "../study.js";
import { SCRIPT, STYLE } from "./page-assets.js";
import { examplesPlot, variantPlot } from "./plots.js";
import type { RunReport, StudyReport } from "./summary.js";
import { ABOUT_METHODS, describeDateError, describeEarlier, howToRead, type Table, toTable } from "./tables.js";

/** One file that loads nothing. Every snippet and answer in it is escaped. */
export function toPage(report: StudyReport, study: Study): string {
  const { best } = report;
  const key = (colour: string, mark: string, text: string): Html =>
    html`<span class="key"><b style="color:${colour}">${mark}</b> ${text}</span>`;
  const published = (mark: string): Html[] => (report.hasPublished ? [key(COLOURS.published, mark, "published")] : []);
  const chains = [
    key(COLOURS.best, "●", "on the best earlier result"),
    key(COLOURS.own, "●", "on another: its own, or a pinned one"),
    ...published("◇"),
  ];
  const figure = (title: string, step: Step, legend: Html[], plot: (runs: RunReport[]) => string): Html =>
    html`<h3>${title}</h3><p>${legend}</p>${groups(
      report.runs.filter((run) => run.step === step),
      ({ model }) => model,
    ).map(([model, runs]) => {
      const fed = [...new Set(runs.map((run) => describeEarlier(run, report)))].join("; ");
      return html`<figure><figcaption><b>${model}</b> ${fed && `fed by ${fed}`}</figcaption>${raw(plot(runs))}</figure>`;
    })}<p class="note">Denominators. ${toTable(report, step).caption}</p>`;

  const body = html`<h1>UroLlmEval with tumordoku</h1>
<p>Study ${report.study}: ${report.runs.length} runs on ${report.snippets} snippets of ${report.patients} patients (a
snippet that names none counts as one).</p>
<nav><a href="#step1">Step 1</a><a href="#step2">Step 2</a><a href="#step3">Step 3</a><a href="#answers">Wrong and unusable answers</a></nav>
<h2>What differs from the article</h2>
<dl>${Object.entries(report.differences).map(([topic, text]) => html`<dt>${topic}</dt><dd>${text}</dd>`)}</dl>
<p class="note">In the plots, a line is a 95% interval. ${howToRead(report)}</p>
<h2 id="step1">Step 1: is there a tumor diagnosis?</h2>
${figure("Figure 2. By prompt variant", 1, [key(COLOURS.best, "●", "this study"), ...published("◇")], (runs) => variantPlot(1, runs, null))}
${figure("Figure 3. By the number of examples", 1, [key(COLOURS.uro, "━", "examples from urology"), key(COLOURS.gyn, "━", "from gynaecology"), ...published("┄")], examplesPlot)}
${table(toTable(report, 1))}
<h2 id="step2">Step 2: the ICD-10 code</h2>
${figure("Figure 4. By prompt variant", 2, chains, (runs) => variantPlot(2, runs, best.step1))}
${table(toTable(report, 2))}
<h2 id="step3">Step 3: the date of first diagnosis</h2>
<p>The article's accuracy counts only the labels that steps 1 and 2 got right. <b>End to end</b> counts every snippet,
and is what a user of the whole chain would see.</p>
${figure("Figure 5. By prompt variant", 3, chains, (runs) => variantPlot(3, runs, best.step2))}
${table(toTable(report, 3))}
<h3>Date error</h3><p>${describeDateError(report)}</p>
<h2 id="answers">Wrong and unusable answers</h2>
<p><label>Runs whose name contains <input id="filter" type="search" placeholder="step3, 6-uro, a model …"></label></p>
${study.runs.map((run) => mistakes(run, study))}
<details id="snippets"><summary>The snippets</summary>${study.snippets.map(
    ({ text }, index) => html`<h4>Snippet ${index}</h4><pre id="snippet-${index}">${text}</pre>`,
  )}</details>`;
  return htmlPage(`UroLlmEval with tumordoku: study ${report.study}`, body, { style: STYLE, script: SCRIPT });
}

function table({ title, blocks, methods }: Table): Html {
  const cell = ([value, ...rest]: string[]): Html =>
    html`<td>${value}<small>${rest.slice(0, 2).join(" · ")}</small><small>${rest[2]}</small></td>`;
  const others = html`<table class="figures methods"><thead><tr><th>Method</th>${methods.head.map((figure) => html`<th>${figure}</th>`)}</tr></thead><tbody>${methods.rows.map(
    ({ name, cells }) => html`<tr><th>${name}</th>${cells.map(cell)}</tr>`,
  )}</tbody></table><p class="note">${ABOUT_METHODS}</p>`;
  return html`<h3>${title}</h3>${blocks.map(
    ({ head, rows }) =>
      html`<table class="figures"><thead><tr><th></th>${head.map((variant) => html`<th>${variant}</th>`)}</tr></thead>${groups(
        rows,
        ({ model, earlier }) => `${model} ${earlier}`,
      ).map(
        ([, chain]) =>
          html`<tbody><tr class="chain"><th colspan="${head.length + 1}">${chain[0]?.model} <small>${chain[0]?.earlier && `fed by ${chain[0].earlier}`}</small></th></tr>${chain.map(
            ({ figure, cells }) => html`<tr><th>${figure}</th>${cells.map(cell)}</tr>`,
          )}</tbody>`,
      )}</table>`,
  )}${methods.rows.length > 0 && others}`;
}

function mistakes(run: StudyRun, study: Study): Html {
  const items = toItems(run, study);
  const bad = items.filter(({ right }) => !right);
  const unusable = bad.filter(({ given }) => given === null).length;
  const rows = bad.map(
    ({ snippet, rows: asked, given, expected }) =>
      html`<tr><td><details data-snippet="${snippet}"><summary>${snippet}</summary></details></td><td>${asked[0]?.label}</td><td class="answer">${asked
        .map(({ queriedDate, answer }) => (queriedDate ? `${queriedDate}? ${answer}` : answer))
        .join("\n")}</td><td>${given ?? html`<mark>unusable</mark>`}</td><td>${expected}</td></tr>`,
  );
  const head = ["Snippet", "Label", "Answer", "Read as", "Annotated"].map((name) => html`<th>${name}</th>`);
  return html`<details class="run" data-name="${run.name}"><summary>${run.name} <small>${bad.length - unusable} wrong and ${unusable} unusable of ${items.length}</small></summary>${
    bad.length > 0 && html`<table><tr>${head}</tr>${rows}</table>`
  }</details>`;
}
