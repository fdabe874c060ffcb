import { Ajv, type Schema } from "ajv";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { LISTS } from "../cases/case.js";
import type { CaseFilter } from "../cases/case-row.js";
import { describeDefect, TumordokuError } from "../errors.js";
import { FIELDS } from "../fields/declarations.js";
import { EVENT_KINDS } from "../fields/events/event.js";
import type { Field } from "../fields/field.js";
import { BLANK, byKey, FIELD_KEYS } from "../fields/values.js";
import { exactly, orNull, shape } from "../files/json-shape.js";
import { ModelUnavailableError } from "../model/language-model.js";
import { type Fault, StoreError } from "../store/store-error.js";
import { isPartialDate } from "../text/partial-date.js";
import { DISMISSAL_WORDS } from "../wording/decisions.js";
import { type ActionRequest, type BulkRequest, MOST_IN_BULK, type Refusal, type Undoing } from "./api.js";

const formats = { date: isPartialDate };
const bodies = new Ajv({ formats, allowUnionTypes: true });
const queries = new Ajv({ formats, coerceTypes: true, useDefaults: true });

export function refuse(status: 400 | 401 | 403 | 404 | 409 | 411 | 413, message: string): HTTPException {
  return new HTTPException(status, { message });
}

export function jsonValue<T>(schema: Schema, ajv = bodies): (value: unknown) => T {
  const isValid = shape<T>(schema, ajv);
  return (value) => {
    if (isValid(value)) return value as T;
    throw refuse(400, `Die Angabe ${isValid.errors?.[0]?.instancePath || "in der Anfrage"} ist ungültig.`);
  };
}

export function jsonBody<T>(schema: Schema): (context: Context) => Promise<T> {
  const check = jsonValue<T>(schema);
  return async ({ req }) => check(await req.json().catch(() => undefined));
}

export function query<T>(schema: Schema): (context: Context) => T {
  const check = jsonValue<T>(schema, queries);
  return ({ req }) => check(req.query());
}

export const COUNT = { type: "integer", minimum: 0, maximum: Number.MAX_SAFE_INTEGER };
export const FLAG = { type: "boolean" };
export const text = (maxLength: number): object => ({ type: "string", maxLength });
const name = (maxLength: number): object => ({ ...text(maxLength), pattern: "^\\S(.*\\S)?$" });

const EVIDENCE = orNull(exactly({ text: text(10_000), start: COUNT, end: COUNT, page: COUNT }));

function schemaOf(field: Field): object {
  if (field.kind === "choice") return { enum: [...Object.keys(field.choices), null] };
  return orNull(
    field.kind === "date" ? { type: "string", format: "date" } : name(field.kind === "text" ? field.maxLength : 8),
  );
}

const VALUES = exactly(
  {
    label: { ...text(FIELDS.label.maxLength), pattern: "\\S" },
    evidence: exactly({ diagnosis: EVIDENCE, date: EVIDENCE }),
  },
  byKey(
    FIELD_KEYS.filter((key) => key !== "label"),
    (key) => schemaOf(FIELDS[key]),
  ),
);

const DATE = orNull({ type: "string", format: "date" });
const EVENT_ID = text(100);
/** Only the shape. `faultIn` holds the values to their declarations, and says in German what is wrong. */
const EVENT = {
  facts: exactly({
    kind: { enum: EVENT_KINDS },
    date: DATE,
    end: DATE,
    values: {
      type: "object",
      propertyNames: { pattern: "^\\w{1,40}$" },
      additionalProperties: { type: ["string", "number", "array"], items: { type: "string" }, maxItems: 100 },
    },
  }),
  of: orNull(COUNT),
};

const kind = (...values: string[]): Record<string, Schema> => ({ kind: { enum: values } });
const onTumor = (...kinds: string[]): Record<string, Schema> => ({ ...kind(...kinds), tumor: COUNT });
const WHOLE = { const: "tumor" };
const ACTIONS = [
  exactly({ ...onTumor("correct"), values: VALUES }, { scope: { enum: ["tumor", "another"] } }),
  exactly({ ...kind("add"), values: VALUES }, { isFurther: FLAG }),
  exactly(onTumor("confirm"), { restUnknown: FLAG, scope: WHOLE }),
  exactly(onTumor("reject"), { scope: WHOLE }),
  ...FIELD_KEYS.map((key) => exactly({ ...onTumor("choose"), field: { const: key }, value: schemaOf(FIELDS[key]) })),
  exactly({ ...onTumor("same", "different"), other: COUNT }),
  exactly({ ...onTumor("documented"), id: text(200), isSame: FLAG }),
  exactly({ ...onTumor("uphold"), letter: COUNT }),
  exactly(onTumor("detach", "split")),
  exactly({ ...kind("add-event"), ...EVENT }, { isFurther: FLAG }),
  exactly({ ...kind("correct-event"), event: EVENT_ID, ...EVENT }),
  exactly(
    { ...kind("confirm-events"), events: { type: "array", minItems: 1, uniqueItems: true, items: EVENT_ID } },
    { restUnknown: FLAG },
  ),
  exactly({ ...kind("reject-event"), event: EVENT_ID }),
  exactly({
    ...kind("confirm-comorbidities", "reject-comorbidities"),
    codes: { type: "array", minItems: 1, uniqueItems: true, items: text(3) },
  }),
  exactly({ ...kind("recode-comorbidity"), icd10: text(3), code: text(8) }),
  exactly({ ...kind("add-comorbidity"), words: exactly({ start: COUNT, end: COUNT }), code: text(8) }),
  exactly(
    { ...kind("field"), key: text(100), of: orNull(COUNT), value: { type: ["string", "number", "null"] } },
    { isRuling: FLAG },
  ),
  exactly({ ...kind("exclude"), aside: COUNT }),
  exactly({ ...kind("patient"), patient: orNull(name(200)) }),
  exactly(kind("close"), { restUnknown: FLAG, dismissal: { enum: Object.keys(DISMISSAL_WORDS) } }),
  exactly(kind("vouch", "part")),
  exactly(kind("undo"), { evenOthers: FLAG }),
];

const readActionBody = jsonBody<ActionRequest>(exactly({ revision: text(100), action: { anyOf: ACTIONS } }));

/** A field that the request leaves out is empty. */
export async function readAction(context: Context): Promise<ActionRequest> {
  const { revision, action } = await readActionBody(context);
  return { revision, action: "values" in action ? { ...action, values: { ...BLANK, ...action.values } } : action };
}

export const readBulk = jsonBody<BulkRequest>(
  exactly({
    cases: { type: "array", maxItems: MOST_IN_BULK, items: exactly({ id: COUNT, revision: text(100) }) },
    restUnknown: FLAG,
  }),
);

export const readUndo = jsonBody<Undoing>(exactly({ actions: { type: "array", items: COUNT } }, { evenOthers: FLAG }));

export const checkReviewer = jsonValue<string>(name(100));

export const readListQuery = query<CaseFilter & { offset: number; limit: number }>(
  exactly(
    {},
    {
      list: { enum: LISTS },
      state: { enum: ["open", "closed"] },
      only: { enum: ["flagged", "asks", "routine", "reportable", "without-patient"] },
      search: text(300),
      inText: FLAG,
      patient: text(200),
      offset: { ...COUNT, default: 0 },
      limit: { ...COUNT, maximum: MOST_IN_BULK, default: 100 },
    },
  ),
);

const CANNOT_SAVE =
  "Die Datenbank kann nicht speichern. Vielleicht ist der Datenträger voll; bitte wenden Sie sich an die IT.";
const RESTORE = "Die IT kann mit „tumordoku restore“ eine Sicherung zurückholen.";
const FAULTS: Partial<Record<Fault, string>> = {
  lost: `Die Datenbank wurde gelöscht, verschoben oder ersetzt. Bitte beenden Sie tumordoku und starten Sie es neu. ${RESTORE}`,
  damaged: `Die Datenbank ist beschädigt. Bitte beenden Sie tumordoku. ${RESTORE}`,
};

/** Says in German what failed, and keeps the technical message for whoever looks after the machine. */
export function toRefusal(error: unknown): Refusal {
  if (!(error instanceof TumordokuError)) {
    return { error: "Ein unerwarteter Fehler ist aufgetreten. Bitte melden Sie ihn.", detail: describeDefect(error) };
  }
  const german =
    error instanceof StoreError
      ? (FAULTS[error.fault] ?? CANNOT_SAVE)
      : error instanceof ModelUnavailableError
        ? "Das Modell lässt sich nicht verwenden. Bitte wählen Sie ein anderes oder „Nur Regeln“."
        : "Das hat nicht geklappt.";
  return { error: german, detail: error.message };
}
