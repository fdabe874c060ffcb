import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** Okabe and Ito's colours, which readers with colour blindness can tell apart. */
export const COLOURS = { best: "#0072b2", own: "#d55e00", published: "#222", uro: "#009e73", gyn: "#cc79a7" };

const WIDTH = 1040;

export function draw(options: Plot.PlotOptions): string {
  const { document } = parseHTML("<html></html>");
  return String(Plot.plot({ document, width: WIDTH, style: { fontSize: "12px" }, ...options }));
}
