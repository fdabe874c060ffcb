export const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 1040px; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem; border-bottom: 2px solid #222 }
nav a, .key { margin-right: 1.5rem }
a { color: #0072b2 }
dl { display: grid; grid-template-columns: 9rem 1fr; gap: .4rem 1rem }
dt { font-weight: 600 }
dd, figure { margin: 0; overflow-wrap: anywhere }
figcaption, .note, small { font-size: 13px; color: #555; font-weight: 400 }
figcaption b { color: #222; font-size: 15px }
table { border-collapse: collapse; width: 100%; margin-bottom: 1rem }
th, td { padding: .25rem .4rem; border-bottom: 1px solid #e4e4e4; text-align: left; vertical-align: top }
.figures { table-layout: fixed; font-variant-numeric: tabular-nums }
.figures thead th { position: sticky; top: 0; background: #fff }
.figures tbody th { font-weight: 400; font-size: 13px }
.figures td small { display: block; font-size: 11px }
.figures .chain th { background: #f1f4f7; font-weight: 600; font-size: 15px }
summary { cursor: pointer; overflow-wrap: anywhere }
pre, .answer { white-space: pre-wrap; font: 13px/1.4 ui-monospace, monospace; overflow-wrap: anywhere }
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
