import { listDue } from "../export/due.js";
import { formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

export async function run(flags: Parameters<typeof listDue>[0] & { json?: boolean }): Promise<void> {
  const due = await listDue(flags);
  if (flags.json) {
    console.log(JSON.stringify(due));
    return;
  }
  if (due.length === 0) {
    console.log("Nothing is due.");
    return;
  }
  const rows = due.map(({ deadline, isOverdue, patient, documents, code, label, isChanged, date, problems }) => [
    `${deadline ?? "-"}${isOverdue ? " !" : ""}`,
    patient ?? `(${documents.join(", ")})`,
    code ?? "-",
    `${label}${isChanged ? ", geändert" : ""}`,
    date ?? "-",
    problems.join("; ") || "-",
  ]);
  console.log(formatTable(["Deadline", "Patient", "Code", "Message", "Date", "Lacks"], rows));
  const overdue = due.filter(({ isOverdue }) => isOverdue).length;
  const ready = due.filter(({ problems }) => problems.length === 0).length;
  console.log(`\n${formatCount(due.length, "message")} due: ${overdue} overdue (!), ${ready} ready to export.`);
}
