import { type ForgetOptions, forget } from "../store/forget.js";
import { formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

export function run(documents: string[], flags: ForgetOptions & { patient?: string[]; json?: boolean }): void {
  const forgotten = forget({ ...flags, documents, patients: flags.patient });
  const count = formatCount(forgotten.documents.length, "document");
  const known = forgotten.knownTumors > 0 ? `, ${formatCount(forgotten.knownTumors, "imported tumor")}` : "";
  if (flags.json) console.log(JSON.stringify(forgotten));
  else if (flags.dryRun) {
    const rows = forgotten.documents.map(({ id, patient, source }) => [id, patient ?? "-", source]);
    console.log(`${formatTable(["Document", "Patient", "Source"], rows)}\n\nWould forget ${count}${known}.`);
  } else {
    const studies = forgotten.studies > 0 ? " The studies that used them are removed too." : "";
    console.log(`Forgot ${count}${known} and ${formatCount(forgotten.answers, "stored answer")}.${studies}`);
    if (forgotten.documents.length > 0) console.log("The original files, exports and backups are untouched.");
  }
}
