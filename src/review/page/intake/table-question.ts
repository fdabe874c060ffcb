import type { TableChoice } from "../../table-choice.js";
import type { TablePreview } from "../../table-preview.js";
import { send, withQuery } from "../server.js";
import { shared } from "../shared.js";

export interface TableQuestion {
  name: string;
  first: TablePreview;
  previewIn(encoding: string): Promise<TablePreview>;
  /** Null leaves the table out. */
  answer(choice: TableChoice | null): void;
}

export const tableQuestion = shared<TableQuestion | null>(null);

/** Asks staff how a table is to be read, if there is anything to choose. Null if they leave it out. */
export async function chooseColumns(name: string, body: ArrayBuffer): Promise<TableChoice | null> {
  if (!/\.(?:csv|tsv|xls[xm])$/i.test(name)) return {};
  const preview = async (choice: TableChoice): Promise<TablePreview> =>
    (await send(withQuery("previews", { name, choice: JSON.stringify(choice) }), { method: "PUT", body })).json();
  const first = await preview({});
  if (!first.hasChoice) return {};
  const previewIn = (encoding: string): Promise<TablePreview> => preview(encoding ? { encoding } : {});
  const choice = await new Promise<TableChoice | null>((answer) =>
    tableQuestion.set({ name, first, previewIn, answer }),
  );
  tableQuestion.set(null);
  return choice;
}
