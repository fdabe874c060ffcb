import { backupFolder, listBackups } from "../store/backup-folder.js";
import { restore } from "../store/restore.js";
import { formatBytes, formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

export async function run(file: string | undefined, { db }: { db: string }): Promise<void> {
  if (file === undefined) return list(db);
  const { documents, forgotten, replaced } = await restore(file, { db });
  console.log(`Restored ${db} from ${file}. It holds ${formatCount(documents, "document")}.`);
  if (forgotten.documents + forgotten.importedRows > 0) {
    const known = formatCount(forgotten.importedRows, "imported row");
    console.log(`Left out what has been forgotten since: ${formatCount(forgotten.documents, "document")}, ${known}.`);
  }
  if (replaced?.isDamaged) {
    console.log(`The earlier database is damaged. It is kept as ${replaced.file} until the next \`forget\`.`);
  } else if (replaced) console.log(`The earlier database is kept as ${replaced.file}.`);
}

function list(db: string): void {
  const rows = listBackups({ db }).map(({ file, made, bytes }) => [made.slice(0, 10), formatBytes(bytes), file]);
  if (rows.length === 0) {
    console.error(`There are no backups in ${backupFolder(db)}. Name one of your own: \`tumordoku restore FILE\`.`);
    return;
  }
  console.log(formatTable(["Day", "Size", "Backup"], rows));
  console.error("`tumordoku restore FILE` puts one of them in the database's place.");
}
