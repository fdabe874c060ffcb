import type { VNode } from "preact";
import {
  type CaseField,
  currentFields,
  evidenceIn,
  needsLook,
  valueIn,
  verdictOn,
} from "../../../cases/own/case-field.js";
import type { OwnValue } from "../../../fields/own/definition.js";
import type { Evidence } from "../../../fields/values.js";
import type { Span } from "../../../text/spans.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import { ownValueInGerman } from "../../../wording/own-fields.js";
import type { CaseView } from "../../api.js";
import type { OpenCase } from "../case/use-case.js";
import { Button } from "../parts/controls.js";
import { Badge } from "../parts/messages.js";
import { link } from "../route.js";
import { FieldRow, Quotation } from "./field-row.js";

interface Props {
  view: CaseView;
  act: OpenCase["act"];
  /** Marks the words in the letter, and scrolls to them. */
  onShow(span: Span): void;
}

/** The words of the letter that the values rest on. A reading of an earlier run may have other offsets. */
export function fieldEvidence(view: CaseView): Evidence[] {
  const all = currentFields(view).flatMap((one) => evidenceIn(one) ?? []);
  return all.filter(({ text, start, end }) => view.letter?.text.slice(start, end) === text);
}

export function LetterFields({ view, ...rest }: Props): VNode | null {
  const fields = currentFields(view);
  if (fields.length === 0) return null;
  return (
    <section class="card own-fields" aria-label="Eigene Felder">
      {fields.map((one) => (
        <InLetter key={`${one.field.key} ${one.mention}`} {...{ ...rest, view, one }} />
      ))}
    </section>
  );
}

function InLetter({ view, act, onShow, one }: Props & { one: CaseField }): VNode {
  const { field, mention, machine, decision, isOutdated } = one;
  const [value, verdict] = [valueIn(one), verdictOn(one)];
  const tumor = view.tumors.find(({ id }) => id === mention)?.values;
  const onValue = (given: OwnValue | null): unknown =>
    act(
      { kind: "field", key: field.key, of: mention, value: given },
      `${field.label}: ${ownValueInGerman(field, given)}.`,
    );
  const quoted = (evidence: Evidence | null): VNode | null =>
    evidence && (
      <Button look="quiet" title="Im Brief zeigen" onClick={() => onShow(evidence)}>
        {field.kind === "quote" ? "Im Brief zeigen" : <Quotation evidence={evidence} />}
      </Button>
    );
  const isInConflict = view.among.fields.some(
    ({ isConflict, sources }) =>
      isConflict &&
      sources.some((it) => it.case.id === view.id && it.field.key === field.key && it.mention === mention),
  );
  const isOpen = needsLook(one);
  return (
    <FieldRow
      {...{ field, value, onValue }}
      of={tumor && (tumor.code ?? tumor.label)}
      reasons={decision ? [] : (machine?.reasons ?? [])}
      isNew={isOpen}
      state={
        isOpen && value !== undefined ? (
          <Button look="quiet" aria-label={`${field.label} bestätigen`} onClick={() => onValue(value)}>
            Bestätigen
          </Button>
        ) : (
          verdict && <Badge tone="good">{VERDICTS_IN_GERMAN[verdict]}</Badge>
        )
      }
    >
      {quoted(evidenceIn(one))}
      {(decision ? [] : (machine?.others ?? [])).map((other) => (
        <div key={other.value} class="buttons">
          <small>
            {value === null ? "Vielleicht" : "Auch"} {ownValueInGerman(field, other.value)}:
          </small>{" "}
          {quoted(other.evidence)}
        </div>
      ))}
      {decision && verdict === "corrected" && (
        <small class={isOutdated ? "remark" : "muted"}>
          {isOutdated ? "In der neuen Fassung liest das Modell" : "Das Modell liest"}:{" "}
          {ownValueInGerman(field, machine?.value)}
        </small>
      )}
      {isInConflict && (
        <small class="remark">
          Ein anderer Brief sagt etwas anderes.{" "}
          <a href={link("patienten", { id: view.patient })}>Beim Patienten klären</a>
        </small>
      )}
    </FieldRow>
  );
}
