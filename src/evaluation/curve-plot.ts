import * as Plot from "@observablehq/plot";
import type { LearningCurve } from "./learning-curve.js";
import { COLOURS, draw } from "./plot.js";

export function curvePlot({ window, points }: LearningCurve): string {
  const learnt = points.filter(({ withLearnt }, at) => withLearnt > (points[at - 1]?.withLearnt ?? 0));
  const keys = [
    ["— of all so far", COLOURS.best],
    [`— of the last ${window}`, COLOURS.own],
    ["| a learnt wording was used", COLOURS.uro],
  ];
  return draw({
    height: 380,
    marginTop: 44,
    marginLeft: 56,
    marginBottom: 44,
    style: { fontSize: "12px", background: "white" },
    x: {
      domain: [0, points.length],
      ticks: Math.min(10, points.length),
      tickFormat: "d",
      label: "Documents answered",
      labelArrow: false,
    },
    y: { domain: [0, 1], tickFormat: "%", label: "Documents fully right", labelArrow: false, grid: true, inset: 8 },
    marks: [
      Plot.frame({ stroke: "#ccc" }),
      Plot.line(points, { x: "documents", y: "recent", stroke: COLOURS.own, strokeWidth: 1.5 }),
      Plot.line(points, { x: "documents", y: "share", stroke: COLOURS.best, strokeWidth: 2.5 }),
      Plot.ruleX(learnt, { x: "documents", y1: 0, y2: 0.04, stroke: COLOURS.uro, strokeWidth: 2 }),
      ...keys.map(([text, fill], at) =>
        Plot.text([text], { frameAnchor: "top-left", dx: 200 + 160 * at, dy: -22, fill }),
      ),
    ],
  });
}
