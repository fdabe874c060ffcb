import { FEWEST_CLUSTERS, formatInterval, type Share } from "../evaluation/statistics.js";

export const SHARE_HEAD = ["Share", "95% interval", "Count"];

export const TOO_FEW = `An interval needs at least ${FEWEST_CLUSTERS} patients, or documents where patients are unknown.`;

export const NO_ANNOTATIONS = "Without annotations for every run, none can be called right: use `evaluate`.";

export function points(difference: number): string {
  return `${difference > 0 ? "+" : ""}${(100 * difference).toFixed(1)}`;
}

export function percent(value: number | null): string {
  return value === null ? "-" : `${(100 * value).toFixed(1)}%`;
}

export function shareRow(name: string, { value, interval, count, of }: Share): string[] {
  return [name, percent(value), formatInterval(interval, percent), `${count} of ${of}`];
}
