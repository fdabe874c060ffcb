import { serve } from "../child/serve.js";
import type { Cell, TableReply, TableRequest } from "./protocol.js";

serve(async ({ format, bytes }: TableRequest): Promise<TableReply> => {
  try {
    if (format === "xlsx") {
      const { default: readWorkbook } = await import("read-excel-file/node");
      const sheets = await readWorkbook(Buffer.from(bytes), { trim: false });
      return { sheets: sheets.map(({ data }) => data as Cell[][]) };
    }
    const { parquetReadObjects } = await import("hyparquet");
    const { compressors } = await import("hyparquet-compressors");
    return { records: await parquetReadObjects({ file: Uint8Array.from(bytes).buffer, compressors }) };
  } catch {
    // The library's message could quote a cell.
    return { problem: "damaged" };
  }
});
