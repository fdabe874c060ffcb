// Optional parts of a report. What does not fit the schema as it is written is left out, never bent.
import { stagesIn } from "../../fields/stages.js";
import type { TumorValues } from "../../fields/values.js";

/** A range such as `cT2-3` is no category, and neither is `N+`. */
const RANGE = String.raw`[0-4][a-e\d]{0,2}-\w{1,2}`;
const FORMULA = new RegExp(
  String.raw`^(?:([cpu])?T(?:((?:is|[a0-4X])[a-e\d]{0,3}|1mic?)|${RANGE})(?:\((m|is|[2-9])\))?(?:\(\w+\))?)? ?` +
    String.raw`(?:([cpu])?N(?:((?:[0-3X][a-d\d]{0,3}|1mic?)(?:\([a-z]+[-+]?\)){0,2})|\+|${RANGE}))? ?` +
    String.raw`(?:([cpu])?M(?:([01X][a-d]?[12]?(?:\((?:[01]|[a-z]+[-+])\))?)|\+))?$`,
);

/** A formula with `y` or `r` is not the stage at diagnosis. */
export function tnmOf({ tnm }: TumorValues): object {
  const stages = stagesIn(tnm);
  return { ...stageOf(stages.get("c")), ...stageOf(stages.get("p")) };
}

/** One without prefixes is neither cTNM nor pTNM. */
function stageOf(stated: string | undefined): object {
  const formula = stated?.replaceAll("x", "X").replace(/[\s,]+/g, " ") ?? "";
  const [, ofT, T, m, ofN, N, ofM, M] = FORMULA.exec(formula) ?? [];
  const prefix = ofT ?? (N && ofN) ?? (M && ofM);
  if (!prefix || !(T || N || M)) return {};
  const stage = {
    c_p_u_Praefix_T: T && ofT,
    T,
    m_Symbol: T && m,
    c_p_u_Praefix_N: N && ofN,
    N,
    c_p_u_Praefix_M: M && ofM,
    M,
  };
  return { [prefix === "p" ? "pTNM" : "cTNM"]: stage };
}

export function histologyOf({ grading }: TumorValues): object | undefined {
  const grade = /^G?([1-4XLH])$/.exec(grading?.toUpperCase() ?? "")?.[1];
  return grade ? { Grading: grade } : undefined;
}

export function prostateModuleOf({ code, gleason }: TumorValues): object | undefined {
  const [, first, second, sum] =
    /^(?:([1-5])\+([1-5])(?:=|$))?(7[ab]|[2-9]|10)?$/.exec(gleason?.replaceAll(" ", "") ?? "") ?? [];
  const addsUp = !first || !sum || Number(first) + Number(second) === Number.parseInt(sum, 10);
  if (code !== "C61" || !(first || sum) || !addsUp) return undefined;
  return { GleasonScore: { GradPrimaer: first, GradSekundaer: second, ScoreErgebnis: sum } };
}
