import type { VNode } from "preact";
import type { TumorAction } from "../../../cases/actions.js";
import type { PatientTumor } from "../../../cases/patient.js";
import { machineValues } from "../../../fields/tumor.js";
import { DESCRIBING, type FieldKey, unknownOf } from "../../../fields/values.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import { REASONS_IN_GERMAN } from "../../../wording/results.js";
import type { PatientRecord } from "../../api.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { Badge, Flags } from "../parts/messages.js";
import { fieldName, Gaps, TumorFacts, TumorHead, valueInWords } from "../parts/tumor-facts.js";
import { letterLink } from "../route.js";
import { counted, diagnosisDate, shortTumor, signed } from "../words.js";
import { Path } from "./path.js";
import { Questions, Sources } from "./questions.js";
import { Standing } from "./standing.js";

interface Props {
  patient: PatientRecord;
  tumor: PatientTumor;
  isActive: boolean;
  /** Its sources are folded away, to leave room for its timeline. */
  isBrief: boolean;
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

export function needsWork(tumor: PatientTumor): boolean {
  return hasNews(tumor) || tumor.questions.length > 0;
}

export function MergedTumor({ patient, tumor, isActive, isBrief, act, onEdit }: Props): VNode {
  const { values, sources, decided, tumorId, formerIds } = tumor;
  const whole = { tumor: leadOf(tumor), scope: "tumor" } as const;
  const named = values.code ?? values.label;
  const canFill = patient.gaps[tumorId]?.some(unknownOf) ?? false;
  const confirm = (restUnknown: boolean) => () =>
    values.code ? act({ kind: "confirm", ...whole, restUnknown }, `${named} bestätigt.`) : onEdit("code");
  const reject = (): unknown => act({ kind: "reject", ...whole }, `${named} in allen Briefen verworfen.`);
  const attribute = (ownService: "J" | "N") => (): unknown => {
    const done = `Die Diagnose ${named} ist ${ownService === "J" ? "eine eigene" : "keine eigene"} Leistung.`;
    return values.code ? act({ kind: "correct", ...whole, values: { ...values, ownService } }, done) : onEdit("code");
  };
  const keys = {
    ...{ b: confirm(false), u: confirm(true), j: attribute("J"), x: attribute("N") },
    ...{ k: () => onEdit("code"), d: () => onEdit("date"), v: reject },
  };
  useKeys(isActive ? keys : {});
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
      {isBrief ? <TumorFacts values={values} /> : <Values {...{ patient, tumor }} />}
      <Standing tumor={tumor}>
        <small class="muted paging">
          Tumor-ID {tumorId}
          {formerIds.length > 0 && `, früher ${formerIds.join(", ")}`}
        </small>
      </Standing>
      <Gaps gaps={patient.gaps[tumorId]} />
      <div class="buttons baseline">
        {hasNews(tumor) && (
          <Button look="primary" shortcut={key("B")} onClick={confirm(false)}>
            Bestätigen
          </Button>
        )}
        {values.ownService === null && (
          <>
            <Button shortcut={key("J")} title="Die Diagnose wurde bei uns gestellt" onClick={keys.j}>
              Eigene Leistung
            </Button>
            <Button shortcut={key("X")} title="Die Diagnose wurde anderswo gestellt" onClick={keys.x}>
              Extern
            </Button>
          </>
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
      </div>
      {!isBrief && <Letters {...{ patient, tumor, act }} />}
      <div class="folds">
        {isBrief && (
          <details open={tumor.flags.includes("unreviewed-values")}>
            <summary>Quellen: {counted(sources.length, "Brief", "Briefe")}</summary>
            <Values {...{ patient, tumor }} />
            <Letters {...{ patient, tumor, act }} />
          </details>
        )}
        <Path patient={patient.id} steps={patient.paths[tumorId]} />
      </div>
    </>
  );
}

function Values({ patient, tumor }: Pick<Props, "patient" | "tumor">): VNode {
  const { values } = tumor;
  return (
    <table class="values" aria-label="Angaben">
      <tbody>
        {(["code", "firstDiagnosis", "side", ...DESCRIBING] as const)
          .filter((field) => values[field] !== null || field === "firstDiagnosis")
          .map((field) => (
            <Value key={field} {...{ patient, tumor, field }} />
          ))}
      </tbody>
    </table>
  );
}

function Letters({ patient, tumor: { sources }, act }: Pick<Props, "patient" | "tumor" | "act">): VNode {
  return (
    <table class="sources" aria-label="Quellen">
      <tbody>
        {sources.map(({ case: letter, tumor: { id, values: stated, machine, decision } }) => (
          <tr key={id}>
            <td class="cut">
              <a href={letterLink(letter.id, patient.id, { tumor: id })} title={letter.file}>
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
