// Optional parts of a report. What does not fit the schema as it is written is left out, never bent.
import type { TumorValues } from "../../fields/values.js";

const FORMULA =
  /^(?:([cpu])?T((?:is|[a0-4X])[a-e\d]{0,3}|1mic?))? ?(?:([cpu])?N(?:([0-3X][a-d\d]{0,3}|1mic?)|\+))? ?(?:([cpu])?M(?:([01X][a-d]?)|\+))?$/;

/** A formula with `y` or `r` is not the stage at diagnosis, and one without prefixes is neither cTNM nor pTNM. */
export function tnmOf({ tnm }: TumorValues): object {
  const [, ofT, T, ofN, N, ofM, M] = FORMULA.exec(tnm?.replaceAll("x", "X").replace(/[\s,]+/g, " ") ?? "") ?? [];
  const prefix = ofT ?? (N && ofN) ?? (M && ofM);
  if (!prefix) return {};
  const stage = { c_p_u_Praefix_T: ofT, T, c_p_u_Praefix_N: N && ofN, N, c_p_u_Praefix_M: M && ofM, M };
  return { [prefix === "p" ? "pTNM" : "cTNM"]: stage };
}

export function histologyOf({ grading }: TumorValues): object | undefined {
  const grade = /^G?([1-4X])$/.exec(grading?.toUpperCase() ?? "")?.[1];
  return grade ? { Grading: grade } : undefined;
}

export function prostateModuleOf({ code, gleason }: TumorValues): object | undefined {
  const [, first, second, sum] =
    /^(?:([1-5])\+([1-5])(?:=|$))?(7[ab]|[2-9]|10)?$/.exec(gleason?.replaceAll(" ", "") ?? "") ?? [];
  const addsUp = !first || !sum || Number(first) + Number(second) === Number.parseInt(sum, 10);
  if (code !== "C61" || !(first || sum) || !addsUp) return undefined;
  return { GleasonScore: { GradPrimaer: first, GradSekundaer: second, ScoreErgebnis: sum } };
}
