import { fetchDelivery, listDeliveries, markWithdrawalsTold } from "../export/deliveries.js";
import type { StoreOptions } from "../store/open.js";
import { formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

export function list(flags: StoreOptions & { json?: boolean }): void {
  const listed = listDeliveries(flags);
  if (flags.json) {
    console.log(JSON.stringify(listed));
    return;
  }
  const deliveries = listed.deliveries.map(({ id, kind, name, written, sent, hasFile }) => [
    ...[String(id), kind, hasFile ? name : `${name} (removed by forget)`, String(written)],
    sent ? `${sent.at.slice(0, 10)}, ${sent.by}` : "not yet",
  ]);
  console.log(
    deliveries.length > 0
      ? formatTable(["Delivery", "Format", "File", "Records", "Sent"], deliveries)
      : "There are no deliveries.",
  );
  const withdrawals = listed.withdrawals.map(({ key, kind, patient, code, tumorId, event, messageId }) => [
    key,
    kind,
    patient ?? "-",
    code ?? "-",
    tumorId ?? "-",
    event ?? "-",
    messageId ?? "-",
  ]);
  if (withdrawals.length === 0) return;
  console.log(
    `\n${formatTable(["Withdrawal", "Format", "Patient", "Code", "Tumor ID", "Event", "Message ID"], withdrawals)}`,
  );
  console.log("\nTell each recipient, then run `tumordoku deliveries told WITHDRAWAL`.");
}

export async function fetch(id: number, flags: StoreOptions & { out: string }): Promise<void> {
  await fetchDelivery(id, flags.out, flags);
  console.log(`Wrote delivery ${id} to ${flags.out}.`);
}

export function told(keys: string[], flags: StoreOptions & { reviewer?: string }): void {
  markWithdrawalsTold(keys, flags);
  console.log(`Marked ${formatCount(keys.length, "withdrawal")} as told.`);
}
