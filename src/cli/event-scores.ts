import type { EventScores } from "../evaluation/event-scores.js";
import type { Share } from "../evaluation/statistics.js";
import { percent, SHARE_HEAD, shareRow } from "./shares.js";
import { formatTable } from "./table.js";

export function describeEvents(scores: EventScores): string {
  const { values, foundOrFlagged } = scores;
  const shares: [string, Share][] = [
    ["Precision, by kind and month", scores.precision],
    ["Recall", scores.recall],
    ["F1", scores.f1],
    ["Flagged for review", scores.flagged],
    ["Precision, where event and date are unflagged", scores.unflaggedPrecision],
    ["Labelled values right", values.all],
    ["Right, of those given", values.given],
    ["Right, of the unflagged", values.unflagged],
    ["Deaths found or flagged", foundOrFlagged.death],
    ["Metastases found or flagged", foundOrFlagged.metastasis],
    ["Date of diagnosis by the registries' rule", scores.registryDates],
  ];
  const overall = shares
    .filter(([, { of }]) => of > 0)
    .map(([name, share]) => (name === "F1" ? shareRow(name, share).with(-1, "") : shareRow(name, share)));
  const kinds = scores.byKind
    .filter(({ f1 }) => f1.of > 0)
    .map(({ kind, precision, recall, f1 }) => [
      kind,
      ...[recall.count, recall.of - recall.count, precision.of - precision.count].map(String),
      ...[precision, recall, f1].map(({ value }) => percent(value)),
    ]);
  const byValue = scores.byValue.map(({ kind, key, all, given, unflagged }) => [
    `${kind} ${key}`,
    ...[all, given, unflagged].map(({ count, of }) => `${count} of ${of}`),
  ]);
  const tables: [string[], string[][]][] = [
    [["Events of each patient", ...SHARE_HEAD], overall],
    [["Kind", "Found", "Missed", "Wrong", "Precision", "Recall", "F1"], kinds],
    [["Value", "Right", "Of those given", "Of the unflagged"], byValue],
  ];
  return tables.flatMap(([head, rows]) => (rows.length > 0 ? formatTable(head, rows) : [])).join("\n\n");
}
