import { html } from "hono/html";
import type { AnnotatedTumor } from "../../fields/annotation.js";
import type { DocumentResult } from "../../fields/result.js";
import type { Tumor } from "../../fields/tumor.js";
import type { Span } from "../../text/spans.js";
import { formatCount } from "../../wording/units.js";
import { type Html, htmlPage } from "../html-page.js";
import { describeTumors } from "../judgement.js";
import { MISTAKE_KINDS, type Mistaken } from "./mistakes.js";

export interface ErrorReport {
  /** The run with its method and model. */
  run: string;
  file: string;
  documents: number;
  mistaken: Mistaken[];
}

const style = `
article { display: grid; grid-template-columns: 3fr 2fr; gap: 0 1.5rem; border-top: 1px solid #999; padding-bottom: 1rem }
article[hidden] { display: none }
h3 { grid-column: 1 / -1; margin: .6rem 0; overflow-wrap: anywhere }
h3 span { font-size: 13px; font-weight: 400; padding: .1rem .5rem; border-radius: 1rem; background: #eee }
h3 .unflagged { background: #a33c00; color: #fff }
article pre { margin: 0; padding: .6rem; background: #f7f7f7; max-height: 26rem; overflow: auto; align-self: start }
dl { grid-template-columns: 5rem 1fr; margin: 0; align-content: start }
dd p { margin: 0 0 .2rem }
dd small { display: block }
mark { background: none; color: inherit }
.result { background: #ffe08a }
.label { text-decoration: underline 3px #0072b2 }
.count { text-align: right }
@media (max-width: 700px) { article { display: block } }
@media print { article pre { max-height: none } }
`;

const script = `
document.addEventListener("change", ({ target }) => {
  for (const one of document.querySelectorAll("article")) {
    one.hidden = target.value !== "" && !one.dataset.kinds.split(" ").includes(target.value);
  }
});
for (const text of document.querySelectorAll("article pre")) {
  text.scrollTop = (text.querySelector("mark")?.offsetTop ?? 0) - text.offsetTop - 60;
}
`;

/** Every text in it is escaped. */
export function errorPage(title: string, { run, file, documents, mistaken }: ErrorReport): string {
  const wrong = mistaken.filter((one) => !one.wrong.fullyRight).length;
  const row = (kind: string, meaning: string, some: Mistaken[]): Html =>
    html`<tr><td><label><input type="radio" name="kind" value="${kind}" ${kind ? "" : "checked"}> ${kind || "all"}</label></td>
<td>${meaning}</td><td class="count">${some.length}</td><td class="count">${some.filter(({ result }) => !result.needsReview).length}</td></tr>`;
  const kinds = Object.entries(MISTAKE_KINDS).flatMap(([kind, meaning]) => {
    const some = mistaken.filter((one) => one.wrong.mistakes.some((mistake) => mistake.kind === kind));
    return some.length > 0 ? [row(kind, meaning, some)] : [];
  });
  const list = html`<table><tr><th>Kind of error</th><th></th><th class="count">Documents</th><th class="count">Unflagged</th></tr>
${row("", "", mistaken)}${kinds}</table>
<p class="note">This file holds the documents' text. In it, <mark class="label">the label's quote</mark> is underlined,
and <mark class="result">the result's evidence</mark> is yellow.</p>${mistaken.map(article)}`;
  const body = html`<h1>Wrong documents</h1>
<p>Run ${run} on ${file}. Not fully right: <b>${wrong} of ${formatCount(documents, "document")}</b>.
${mistaken.length > wrong && `Right but for a detail: ${mistaken.length - wrong}.`}</p>${mistaken.length > 0 && list}`;
  return htmlPage(`${title}: run ${run}`, body, { style, script });
}

function article(one: Mistaken): Html {
  const { wrong, annotation, result } = one;
  const flag = wrong.needsReview ? html`<span>flagged</span>` : html`<span class="unflagged">unflagged</span>`;
  const mistakes = wrong.mistakes.map(
    ({ kind, expected, given }) =>
      html`<p><b>${kind}</b><small>${[given, expected].filter(Boolean).join(" in place of ")}</small></p>`,
  );
  const optional = annotation.optional.length > 0 && html`<small>Optional: ${annotation.optional.join(", ")}</small>`;
  return html`<article data-kinds="${wrong.mistakes.map(({ kind }) => kind).join(" ")}">
<h3>${wrong.id} ${wrong.patient && html`<small>patient ${wrong.patient}</small>`} ${flag}</h3>
<pre lang="de">${marked(one)}</pre>
<dl><dt>Error</dt><dd>${mistakes}</dd>
<dt>Label</dt><dd>${annotation.tumors.length > 0 ? annotation.tumors.map(label) : wrong.expected}${optional}</dd>
<dt>Result</dt><dd>${result.tumors.length > 0 ? result.tumors.map(tumor) : wrong.given}${remarks(result)}</dd></dl></article>`;
}

function label(annotated: AnnotatedTumor): Html {
  return html`<p>${describeTumors([annotated])}<small lang="de">${annotated.quote}</small></p>`;
}

function tumor(found: Tumor): Html {
  const [own, model] = [describeTumors([found]), found.readings.model && describeTumors([found.readings.model])];
  return html`<p>${own}<small lang="de">${found.label}</small><small>${found.reasons.join(", ")}</small>${
    model && model !== own && html`<small>The model alone: ${model}</small>`
  }</p>`;
}

/** What may explain a missing tumor. */
function remarks({ error, warnings, setAside }: DocumentResult): Html[] {
  const lines = [
    error,
    warnings.join(", "),
    ...setAside.map(({ label, reason }) => `Set aside as ${reason}: ${label}`),
  ];
  return lines.filter(Boolean).map((line) => html`<small>${line}</small>`);
}

/** The text with its marks, which may overlap. Words that it does not hold as they are stay unmarked. */
function marked({ text, result, annotation }: Mistaken): (Html | string)[] {
  const locate = (kind: string, words: string | null | undefined, at = 0): (Span & { kind: string })[] => {
    const start = !words ? -1 : text.startsWith(words, at) ? at : text.indexOf(words);
    return words && start >= 0 ? [{ kind, start, end: start + words.length }] : [];
  };
  const marks = [
    ...annotation.tumors.flatMap(({ quote }) => locate("label", quote)),
    ...result.tumors
      .flatMap(({ evidence }) => [evidence.diagnosis, evidence.date])
      .flatMap((evidence) => locate("result", evidence?.text, evidence?.start)),
  ];
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.map((from, at) => {
    const kinds = new Set(marks.filter(({ start, end }) => start <= from && from < end).map(({ kind }) => kind));
    const part = text.slice(from, cuts[at + 1]);
    return kinds.size > 0 ? html`<mark class="${[...kinds].join(" ")}">${part}</mark>` : part;
  });
}
