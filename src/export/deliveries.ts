import { existsSync } from "node:fs";
import { systemUser } from "../cases/system-user.js";
import { TumordokuError, UsageError } from "../errors.js";
import { writeWholeFile } from "../files/whole-file.js";
import { type Delivery, deliveredFile, deliveriesIn } from "../store/deliveries.js";
import { type StoreOptions, withStore } from "../store/open.js";
import { markTold, openWithdrawals, type Withdrawal } from "../store/withdrawals.js";

/** The deliveries and drafts, the latest first, and the withdrawals that nobody has marked as told. */
export function listDeliveries(options: StoreOptions = {}): { deliveries: Delivery[]; withdrawals: Withdrawal[] } {
  return withStore(options, (store) => ({ deliveries: deliveriesIn(store), withdrawals: openWithdrawals(store) }));
}

/** Writes a delivery's file again, byte for byte. */
export async function fetchDelivery(id: number, path: string, options: StoreOptions = {}): Promise<void> {
  const file = withStore(options, (store) => deliveredFile(store, id));
  if (!file) throw new TumordokuError(`There is no delivery ${id}. \`tumordoku deliveries\` lists them.`);
  if (!file.bytes)
    throw new TumordokuError(`The file of delivery ${id} was removed when one of its letters was forgotten.`);
  if (existsSync(path))
    throw new UsageError(`${path} exists, and a fetched delivery replaces nothing. Name a new file.`);
  await writeWholeFile(path, file.bytes);
}

/** Notes that the recipients know of these withdrawals. All of them, or none. */
export function markWithdrawalsTold(keys: string[], options: StoreOptions & { reviewer?: string } = {}): void {
  withStore(options, (store) =>
    store.transaction(() => {
      const open = openWithdrawals(store);
      for (const key of keys) {
        const withdrawal = open.find((one) => one.key === key.toLowerCase());
        if (!withdrawal)
          throw new TumordokuError(`There is no open withdrawal ${key}. \`tumordoku deliveries\` lists them.`);
        markTold(store, withdrawal, options.reviewer ?? systemUser());
      }
    }),
  );
}
