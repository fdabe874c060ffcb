import type { VNode } from "preact";
import type { TumorAction } from "../../../cases/actions.js";
import type { PatientTumor } from "../../../cases/patient.js";
import { machineValues } from "../../../fields/tumor.js";
import { DESCRIBING, type FieldKey, unknownOf } from "../../../fields/values.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import { REASONS_IN_GERMAN } from "../../../wording/results.js";
import type { PatientView } from "../../api.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { Badge, Flags } from "../parts/messages.js";
import { fieldName, Gaps, TumorHead, valueInWords } from "../parts/tumor-facts.js";
import { letterLink } from "../route.js";
import { diagnosisDate, shortTumor, signed } from "../words.js";
import { Questions, Sources } from "./questions.js";
import { Standing } from "./standing.js";

interface Props {
  patient: PatientView;
  tumor: PatientTumor;
  isActive: boolean;
  act(action: TumorAction, done: string): unknown;
  onEdit(field: "code" | "date"): void;
}

/** The mention on which a decision about the whole tumor is entered: its first, which stays with it. */
export function leadOf({ sources }: PatientTumor): number {
  return sources[0]?.tumor.id ?? 0;
}

export function hasNews({ sources, flags }: PatientTumor): boolean {
  return sources.some(({ tumor }) => !tumor.decision) || flags.includes("unreviewed-values");
}

export function MergedTumor({ patient, tumor, isActive, act, onEdit }: Props): VNode {
  const { values, sources, decided, tumorId, formerIds } = tumor;
  const whole = { tumor: leadOf(tumor), scope: "tumor" } as const;
  const named = values.code ?? values.label;
  const canFill = patient.gaps[tumorId]?.some(unknownOf) ?? false;
  const confirm = (restUnknown: boolean) => () =>
    values.code ? act({ kind: "confirm", ...whole, restUnknown }, `${named} bestätigt.`) : onEdit("code");
  const reject = (): unknown => act({ kind: "reject", ...whole }, `${named} in allen Briefen verworfen.`);
  useKeys(
    isActive
      ? { b: confirm(false), u: confirm(true), k: () => onEdit("code"), d: () => onEdit("date"), v: reject }
      : {},
  );
  const key = (name: string): string | undefined => (isActive ? name : undefined);
  const reasons = new Set(sources.flatMap(({ tumor: one }) => (one.decision ? [] : (one.machine?.reasons ?? []))));
  return (
    <>
      <TumorHead values={values} titles={patient.titles}>
        {!decided ? (
          <Badge tone="warn">ungeprüft</Badge>
        ) : hasNews(tumor) ? (
          <Badge tone="warn">Neues</Badge>
        ) : (
          <Badge tone="good">bestätigt</Badge>
        )}
      </TumorHead>
      <Questions {...{ patient, tumor, act }} questions={tumor.questions} mention={whole.tumor} />
      <Flags texts={[...reasons].map((reason) => REASONS_IN_GERMAN[reason])} />
      <table class="values" aria-label="Angaben">
        <tbody>
          {(["code", "firstDiagnosis", "side", ...DESCRIBING] as const)
            .filter((field) => values[field] !== null || field === "firstDiagnosis")
            .map((field) => (
              <Value key={field} {...{ patient, tumor, field }} />
            ))}
        </tbody>
      </table>
      <Standing tumor={tumor} />
      <Gaps gaps={patient.gaps[tumorId]} />
      <div class="buttons baseline">
        {hasNews(tumor) && (
          <Button look="primary" shortcut={key("B")} onClick={confirm(false)}>
            Bestätigen
          </Button>
        )}
        {canFill && (
          <Button
            shortcut={key("U")}
            title="Bestätigen und fehlende Angaben als „unbekannt“ eintragen"
            onClick={confirm(true)}
          >
            Rest unbekannt
          </Button>
        )}
        <Button shortcut={key("K")} onClick={() => onEdit("code")}>
          Korrigieren
        </Button>
        <Button shortcut={key("V")} onClick={reject}>
          Verwerfen
        </Button>
        <small class="muted paging">
          Tumor-ID {tumorId}
          {formerIds.length > 0 && `, früher ${formerIds.join(", ")}`}
        </small>
      </div>
      <table class="sources" aria-label="Quellen">
        <tbody>
          {sources.map(({ case: letter, tumor: { id, values: stated, machine, decision } }) => (
            <tr key={id}>
              <td class="cut">
                <a href={letterLink(letter.id, patient.id, id)} title={letter.file}>
                  {letter.file}
                </a>
                {letter.date && <small class="muted">vom {toTypedDate(letter.date)}</small>}
              </td>
              <td>
                „{stated.evidence.diagnosis?.text ?? stated.label}“
                <small class="muted">{shortTumor(machine ? machineValues(machine) : stated)}</small>
              </td>
              <td>
                {decision ? (
                  <small class="muted">{`${VERDICTS_IN_GERMAN[decision.verdict]}: ${signed(decision)}`}</small>
                ) : (
                  <Badge tone="warn">ungeprüft</Badge>
                )}
              </td>
              <td>
                {sources.length > 1 && (
                  <Button
                    look="quiet"
                    title="Dieser Brief meint einen anderen Tumor"
                    onClick={() => act({ kind: "detach", tumor: id }, "als eigener Tumor abgetrennt.")}
                  >
                    Abtrennen
                  </Button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** With the letters that state it, and the person who gave it. */
function Value({ patient, tumor, field }: Pick<Props, "patient" | "tumor"> & { field: FieldKey }): VNode {
  const value = tumor.values[field];
  const mentions = tumor.sources.flatMap(({ tumor: { id, machine, values } }) => {
    const stated = (machine ? machineValues(machine) : values)[field];
    return stated !== null && value?.split("; ").includes(stated) ? id : [];
  });
  const decisions = tumor.sources
    .flatMap(({ tumor: { decided } }) => decided[field] ?? [])
    .sort((a, b) => b.action - a.action);
  const given =
    decisions.find(({ isCorrection }) => isCorrection) ?? (mentions.length === 0 ? decisions[0] : undefined);
  return (
    <tr>
      <th scope="row">{fieldName(field)}</th>
      <td>
        <b>{field === "firstDiagnosis" ? diagnosisDate(tumor.values) : valueInWords(field, value)}</b>{" "}
        {tumor.decided && tumor.confirmed[field] !== value && <Badge tone="warn">neu</Badge>}
      </td>
      <td>
        <Sources {...{ patient, mentions }} />
        {given && <small class="muted">eingetragen von {signed(given)}</small>}
      </td>
    </tr>
  );
}
