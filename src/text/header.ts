import type { PartialDate } from "./partial-date.js";
import type { DocumentType } from "./report.js";

/** What the message around a letter says about it. A value is null where the message does not give it. */
export interface Header {
  type: DocumentType | null;
  /** The day on which the letter was written. */
  date: PartialDate | null;
  /** The day on which a specimen was taken, and the one on which the laboratory received it. */
  sampled: PartialDate | null;
  received: PartialDate | null;
  person: { surname: string | null; firstNames: string | null; birthDate: PartialDate | null; sex: "M" | "W" | null };
  /** Stands for the patient where neither the message nor the letter has the hospital's number. */
  reference: string | null;
  isCancelled: boolean;
}
