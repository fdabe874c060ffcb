import { backupFolder } from "../store/backup-folder.js";
import { type ForgetOptions, forget } from "../store/forget.js";
import { formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

export function run(
  documents: string[],
  flags: ForgetOptions & { db: string; patient?: string[]; json?: boolean },
): void {
  const forgotten = forget({ ...flags, documents, patients: flags.patient });
  const count = formatCount(forgotten.documents.length, "document");
  const known =
    (forgotten.knownTumors > 0 ? `, ${formatCount(forgotten.knownTumors, "imported tumor")}` : "") +
    (forgotten.masterData > 0 ? `, the master data of ${formatCount(forgotten.masterData, "patient")}` : "");
  if (flags.json) console.log(JSON.stringify(forgotten));
  else if (flags.dryRun) {
    const rows = forgotten.documents.map(({ id, patient, source }) => [id, patient ?? "-", source]);
    console.log(`${formatTable(["Document", "Patient", "Source"], rows)}\n\nWould forget ${count}${known}.`);
  } else {
    const studies = forgotten.studies > 0 ? " The studies that used them are removed too." : "";
    console.log(`Forgot ${count}${known} and ${formatCount(forgotten.answers, "stored answer")}.${studies}`);
    const folder = backupFolder(flags.db);
    if (forgotten.backups > 0) console.log(`Also cleaned ${formatCount(forgotten.backups, "backup")} in ${folder}.`);
    for (const file of forgotten.deletedBackups) console.log(`Deleted ${file}, which is too damaged to be cleaned.`);
    if (forgotten.documents.length > 0 || known) {
      console.log("The original files, exports and the backups that you made yourself are untouched.");
    }
  }
}
