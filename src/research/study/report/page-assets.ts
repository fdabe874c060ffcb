export const STYLE = `
.figures { table-layout: fixed; font-variant-numeric: tabular-nums }
.figures thead th { position: sticky; top: 0; background: #fff }
.figures tbody th { font-weight: 400; font-size: 13px }
.figures td small { display: block; font-size: 11px }
.figures .chain th { background: #f1f4f7; font-weight: 600; font-size: 15px }
.methods thead th:first-child { width: 40% }
.methods tbody th { font-weight: 600; font-size: 15px }
summary { cursor: pointer; overflow-wrap: anywhere }
.answer { white-space: pre-wrap; font: 13px/1.4 ui-monospace, monospace; overflow-wrap: anywhere }
input { font: inherit; width: 18rem }
#snippets { margin-top: 1.5rem }
`;

export const SCRIPT = `
document.getElementById("filter").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/[ ,]+/);
  for (const run of document.querySelectorAll(".run")) {
    run.hidden = !words.every((word) => run.dataset.name.toLowerCase().includes(word));
  }
});
document.addEventListener("toggle", ({ target }) => {
  if (!target.dataset.snippet || target.querySelector("pre")) return;
  const text = document.getElementById("snippet-" + target.dataset.snippet).textContent;
  target.append(Object.assign(document.createElement("pre"), { textContent: text }));
}, true);
`;
