import * as Plot from "@observablehq/plot";
import { COLOURS, draw } from "../../../evaluation/plot.js";
import type { Step } from "../../../extraction/paper/variants.js";
import type { RunReport } from "./summary.js";
import { metricOf, SHOWN, shareOf } from "./tables.js";

export const ROW_HEIGHT = 22;

/** One model's figures in a step: a row a variant, a panel a figure. */
export function variantPlot(step: Step, runs: RunReport[], bestEarlier: string | null): string {
  const points = runs.flatMap((run) =>
    SHOWN[step].map((key) => {
      const { value, interval, count, of } = shareOf(run, key) ?? {};
      return {
        variant: run.variant,
        figure: metricOf(step, key).title,
        value,
        low: interval?.[0],
        high: interval?.[1],
        published: run.published?.metrics[key],
        onBest: run.earlier === bestEarlier,
        title: `${run.name}\n${value?.toFixed(3)} (${count} of ${of})`,
      };
    }),
  );
  const variants = [...new Set(runs.map(({ variant }) => variant))];
  const axes = { y: "variant", fx: "figure" };
  const chains = [true, false]
    .map((onBest) => ({ onBest, data: points.filter((point) => point.onBest === onBest) }))
    .filter(({ data }) => data.length > 0);
  return draw({
    height: variants.length * (ROW_HEIGHT + 10 * (chains.length - 1)) + 56,
    marginLeft: 160,
    marginTop: 26,
    marginBottom: 30,
    x: { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: String, label: null, grid: true, inset: 8 },
    y: { domain: variants, label: null, tickSize: 0 },
    fx: { domain: SHOWN[step].map((key) => metricOf(step, key).title), label: null, padding: 0.08 },
    marks: [
      Plot.frame({ stroke: "#ccc" }),
      ...chains.flatMap(({ onBest, data }) => {
        const colour = onBest ? COLOURS.best : COLOURS.own;
        const dy = chains.length === 1 ? 0 : onBest ? -4 : 4;
        return [
          Plot.ruleY(data, {
            ...axes,
            dy,
            x1: "low",
            x2: "high",
            stroke: colour,
            strokeWidth: 2,
            strokeOpacity: 0.45,
          }),
          Plot.dot(data, { ...axes, dy, x: "value", fill: colour, r: 3.5, title: "title" }),
        ];
      }),
      Plot.dot(points, {
        ...axes,
        x: "published",
        symbol: "diamond",
        stroke: COLOURS.published,
        strokeWidth: 1,
        r: 4,
      }),
    ],
  });
}

/** One model's step 1 against the number of examples. The variant without any begins both lines. */
export function examplesPlot(runs: RunReport[]): string {
  const points = runs.flatMap((run) =>
    SHOWN[1].flatMap((key) =>
      [run.variant.split("-")[1] ?? ["uro", "gyn"]].flat().map((domain) => ({
        domain,
        examples: Number.parseInt(run.variant, 10),
        figure: metricOf(1, key).title,
        value: run.metrics[key],
        published: run.published?.metrics[key],
      })),
    ),
  );
  const axes = { x: "examples", fx: "figure", z: "domain", stroke: "domain" };
  return draw({
    height: 200,
    marginLeft: 160,
    marginTop: 26,
    marginBottom: 40,
    x: {
      domain: [0, 6],
      ticks: [0, 2, 4, 6],
      tickFormat: String,
      label: "Examples in the prompt",
      labelArrow: false,
      inset: 12,
    },
    y: { domain: [0, 1], ticks: [0, 0.5, 1], label: null, grid: true, inset: 8 },
    fx: { domain: SHOWN[1].map((key) => metricOf(1, key).title), label: null, padding: 0.08 },
    color: { domain: ["uro", "gyn"], range: [COLOURS.uro, COLOURS.gyn] },
    marks: [
      Plot.frame({ stroke: "#ccc" }),
      Plot.line(points, { ...axes, y: "published", strokeDasharray: "3 3", strokeWidth: 1 }),
      Plot.line(points, { ...axes, y: "value", strokeWidth: 2, marker: "circle" }),
    ],
  });
}
