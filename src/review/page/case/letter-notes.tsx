import type { VNode } from "preact";
import { openWarnings } from "../../../cases/case.js";
import type { Change } from "../../../cases/versions.js";
import type { Warning } from "../../../fields/reasons.js";
import { CAUTION_WORDS, CONTRADICTION_WORDS, DISMISSAL_WORDS } from "../../../wording/decisions.js";
import { causeInGerman } from "../../../wording/failures.js";
import { WARNINGS_IN_GERMAN } from "../../../wording/results.js";
import type { CaseView } from "../../api.js";
import { Button } from "../parts/controls.js";
import { Flags, Problem } from "../parts/messages.js";
import { fieldName, valueInWords } from "../parts/tumor-facts.js";
import { moment, personName, shortTumor, signed } from "../words.js";
import type { OpenCase } from "./use-case.js";

type Props = { view: CaseView; act: OpenCase["act"] };

/** What there is to say about the letter as a whole. */
export function LetterNotes({ view, act }: Props): VNode {
  const { closed, dismissal, outcome, cautions, letter } = view;
  const warnings = openWarnings(view);
  const unread = letter?.unreadPages ?? [];
  const inWords = (warning: Warning): string =>
    warning === "page-unread" && unread.length > 0
      ? `Nicht lesbar: Seite ${unread.join(", ")}. Mit O sehen Sie das Original`
      : WARNINGS_IN_GERMAN[warning];
  return (
    <>
      {closed && (
        <p class="note good">
          {dismissal ? `Erledigt (${DISMISSAL_WORDS[dismissal]})` : "Geprüft"} von {signed(closed)}
        </p>
      )}
      {outcome.error !== null && (
        <Problem lead="Nicht gelesen." problem={{ error: causeInGerman(outcome.error), detail: outcome.error }} />
      )}
      {outcome.status !== "done" && view.original && (
        <a href={`api/cases/${view.id}/original`} download>
          Originaldatei herunterladen
        </a>
      )}
      <OtherPerson {...{ view, act }} />
      <NewVersion {...{ view, act }} />
      <Flags
        texts={[...warnings.map(inWords), ...(closed ? [] : cautions.map((caution) => CAUTION_WORDS[caution]))]}
        words={warnings.map((warning) => outcome.inDoubt?.[warning])}
      />
    </>
  );
}

function OtherPerson({ view: { contradicts, person, among, patient }, act }: Props): VNode | null {
  if (contradicts.length === 0) return null;
  return (
    <fieldset class="note bad question">
      <legend>Gehört dieser Brief zu Patient {patient}?</legend>
      <p>
        {contradicts.map((trait) => CONTRADICTION_WORDS[trait]).join(". ")}. Bis das geklärt ist, werden seine Tumoren
        nicht gemeldet.
      </p>
      {personName(person) && <p>Im Brief: {personName(person)}</p>}
      {among.person?.isFromMasterData && <p>Stammdaten: {personName(among.person)}</p>}
      <div class="buttons baseline">
        <Button onClick={() => act({ kind: "vouch" }, "Der Brief gehört zu diesem Patienten.")}>
          Ja, er gehört dazu
        </Button>
        {contradicts.includes("several")
          ? "Verwerfen Sie zuvor die Tumoren der anderen Personen."
          : "Sonst ändern Sie mit P den Patienten."}
      </div>
    </fieldset>
  );
}

function changeInWords({ before, after, fields }: Change): string {
  if (!before || !after)
    return after ? `Neu: ${shortTumor(after)}` : `Nicht mehr genannt: ${before && shortTumor(before)}`;
  const each = fields.map(
    (key) => `${fieldName(key)} ${valueInWords(key, before[key])} → ${valueInWords(key, after[key])}`,
  );
  return `${after.code ?? after.label}: ${each.join(", ")}`;
}

function NewVersion({ view: { replaced }, act }: Props): VNode | null {
  if (!replaced) return null;
  const { at, changes, wasUnread, canPart } = replaced;
  return (
    <fieldset class="note warn question">
      <legend>Neue Fassung, eingelesen am {moment(at)}</legend>
      {wasUnread && <p>Die frühere Datei war nicht lesbar.</p>}
      {changes.length === 0 && <p>An den Tumoren hat sich nichts geändert.</p>}
      {changes.map((change, index) => (
        <p key={index}>{changeInWords(change)}</p>
      ))}
      {canPart && (
        <div class="buttons">
          <Button onClick={() => act({ kind: "part" }, "Die neue Datei steht als eigener Fall in der Arbeitsliste.")}>
            Das ist ein anderer Brief
          </Button>
        </div>
      )}
    </fieldset>
  );
}
