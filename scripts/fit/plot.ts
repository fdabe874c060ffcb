// Plots how many unflagged documents are right against how many are unflagged, as the threshold moves.
// Usage: node dist-scripts/fit/plot.js "NAME=FILE[,FILE...]"... > plot.svg
import * as Plot from "@observablehq/plot";
import { mean } from "d3-array";
import { readAnnotations } from "../../dist/evaluation/annotations.js";
import { COLOURS, draw } from "../../dist/evaluation/plot.js";
import { SURE } from "../../dist/extraction/rules/propose-tumor.js";
import { trialOf } from "./trial.js";

const THRESHOLDS = [-1, 0, 0.5, 0.6, 0.7, 0.8, 0.85, SURE, 0.93, 0.95];
const STROKES = [COLOURS.best, COLOURS.own, COLOURS.uro, COLOURS.gyn];

const marks: Plot.Markish[] = [];
for (const [at, argument] of process.argv.slice(2).entries()) {
  const [name = "", files = ""] = argument.split("=");
  const documents = (await Promise.all(files.split(",").map((file) => readAnnotations(file)))).flat();
  const trials = documents.map((document) => trialOf(document));
  const points = THRESHOLDS.map((threshold) => {
    const unflagged = trials.filter(({ chance }) => chance >= threshold);
    return { threshold, x: unflagged.length / trials.length, y: mean(unflagged, ({ isRight }) => Number(isRight)) };
  });
  const colour = STROKES[at % STROKES.length];
  const shipped = points.filter(({ threshold }) => threshold === SURE);
  marks.push(
    Plot.line(points, { x: "x", y: "y", stroke: colour, strokeWidth: 2 }),
    Plot.dot(shipped, { x: "x", y: "y", fill: colour, r: 5 }),
    Plot.text([`— ${name} (${trials.length})`], {
      frameAnchor: "bottom-left",
      dx: 14,
      dy: -70 + 18 * at,
      fill: colour,
    }),
  );
}

const svg = draw({
  width: 720,
  height: 400,
  marginTop: 30,
  marginLeft: 50,
  marginBottom: 44,
  style: { fontSize: "13px", background: "white" },
  x: { domain: [0.3, 1], tickFormat: "%", label: "Documents unflagged", labelArrow: false, labelAnchor: "center" },
  y: { domain: [0.8, 1], tickFormat: "%", label: "Of those, fully right", labelArrow: false, grid: true, inset: 8 },
  marks: [Plot.frame({ stroke: "#ccc" }), ...marks],
});
console.log(svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" '));
