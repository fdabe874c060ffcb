// Takes the histories of labelled patients with and without DR-CoT, and counts the fields that are right after each turn.
import { groups, range } from "d3-array";
import { MOST_TURNS, takeHistory, valuesAfter } from "../../ask/anamnesis.js";
import type { Anamnesis } from "../../ask/reply.js";
import type { Subject } from "../../ask/topics.js";
import { mayBeReported } from "../../fields/gaps.js";
import { bareTumor, machineValues } from "../../fields/tumor.js";
import { categoryTitle } from "../../oncology/category-title.js";
import { codeList } from "../../oncology/code-list.js";
import { type AnnotatedDocument, readAnnotations } from "../annotations.js";
import { type Cost, noCost } from "../bench.js";
import { evaluate } from "../evaluate.js";
import { clusterOf, estimate, type Share, type Tally } from "../statistics.js";
import { timelinesOf } from "../timelines.js";
import { judgeFields, type LabelledFields, labelledTumors } from "./labelled-fields.js";
import { runTrial, type TrialOptions } from "./trial.js";

const ARMS = ["plain", "reasoned"] as const;
type Arm = (typeof ARMS)[number];

export interface HistoryOptions extends TrialOptions {
  /** What is known before the first turn: only the tumor's three-character code, or all that the rules find. */
  start?: "bare" | "rules";
}

interface TakenHistory extends Record<Arm, Anamnesis> {
  patient: string;
  before: Subject["values"];
  labels: LabelledFields;
}

export interface HistoryScores {
  run: number;
  model: string;
  start: "bare" | "rules";
  /** From turn 0: the share of the labelled fields that are right. `gain` is `reasoned` minus `plain`, paired. */
  turns: (Record<Arm | "gain", Share> & { turn: number })[];
  /** At the end. The rest of the labelled fields is still open, or in conflict. */
  wrong: Record<Arm, Share>;
  byField: Record<string, Record<Arm, Share>>;
  cost: Record<Arm, Cost>;
  histories: TakenHistory[];
}

export async function scoreHistory(file: string, options: HistoryOptions = {}): Promise<HistoryScores> {
  const { start = "bare" } = options;
  const rows = await readAnnotations(file);
  const patients = groups(rows, ({ source }, at) => clusterOf(source.patient, at)).map(([cluster, documents]) => ({
    cluster,
    documents,
  }));
  const foundByRules = start === "rules" ? await readByRules(file, options) : () => [];
  const [cost, { isTerminal }] = [{ plain: noCost(), reasoned: noCost() }, codeList(undefined)];
  const request = { command: "score history", file, patients, settings: { start } };
  const { results, ...run } = await runTrial(request, options, async ({ cluster, documents }, record, readerFor) => {
    const found = foundByRules(documents);
    const tumors = labelledTumors(documents.map(({ annotation }) => annotation)).map(({ code, labels }) => {
      const values =
        found.find((one) => one.code?.startsWith(code)) ?? machineValues(bareTumor(categoryTitle(code), code));
      return { tumorId: code, values, mayBeOperated: true, labels };
    });
    const taken: TakenHistory[] = [];
    for (const tumor of tumors.filter(({ values }) => mayBeReported(values))) {
      const take = (arm: Arm): Promise<Anamnesis> =>
        takeHistory(
          { reader: readerFor(cost[arm]), record, subjects: tumors, isTerminal, reason: arm === "reasoned" },
          tumor,
        );
      const [plain, reasoned] = [await take("plain"), await take("reasoned")];
      taken.push({ patient: cluster, before: tumor.values, labels: tumor.labels, plain, reasoned });
    }
    return taken;
  });
  const histories = results.flat();
  return { ...run, start, ...summarise(histories), cost, histories };
}

async function readByRules(file: string, { db, readmit, signal }: HistoryOptions) {
  const { results } = await evaluate(file, { db, readmit, signal, method: "rules" });
  return (documents: AnnotatedDocument[]): Subject["values"][] => {
    const judged = documents.flatMap(({ source, text, annotation }) => {
      const result = results.find(({ id, patient }) => id === source.id && patient === source.patient);
      return result ? { result, text, annotation } : [];
    });
    return timelinesOf(judged).given.tumors.map(({ values }) => values);
  };
}

function summarise(histories: TakenHistory[]): Pick<HistoryScores, "turns" | "wrong" | "byField"> {
  const tallies = (arm: Arm, turn: number, verdict = "right"): (Tally & { field: string })[] =>
    histories.flatMap(({ patient, before, labels, [arm]: { turns } }) =>
      judgeFields(valuesAfter(before, turns.slice(0, turn)), labels).map((judged) => ({
        ...{ cluster: patient, field: judged.field },
        ...{ count: Number(judged.verdict === verdict), of: 1 },
      })),
    );
  const byArm = (among: (arm: Arm) => Tally[]): Record<Arm, Share> => ({
    plain: estimate(among("plain")),
    reasoned: estimate(among("reasoned")),
  });
  const turns = range(MOST_TURNS + 1).map((turn) => {
    const plain = tallies("plain", turn);
    const gains = tallies("reasoned", turn).map((one, at) => ({ ...one, count: one.count - (plain[at]?.count ?? 0) }));
    return { turn, ...byArm((arm) => tallies(arm, turn)), gain: estimate(gains, -1) };
  });
  const fields = [...new Set(tallies("plain", 0).map(({ field }) => field))].sort();
  const ofField = (name: string) => byArm((arm) => tallies(arm, MOST_TURNS).filter(({ field }) => field === name));
  return {
    turns,
    wrong: byArm((arm) => tallies(arm, MOST_TURNS, "wrong")),
    byField: Object.fromEntries(fields.map((name) => [name, ofField(name)])),
  };
}
