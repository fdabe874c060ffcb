import { serve } from "../child/serve.js";
import type { TableReply, TableRequest } from "./protocol.js";
import { parseWorkbook } from "./xlsx.js";

serve(async ({ format, bytes }: TableRequest, limits): Promise<TableReply> => {
  if (format === "xlsx") return await parseWorkbook(bytes, limits);
  const { parquetReadObjects } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  return { records: await parquetReadObjects({ file: Uint8Array.from(bytes).buffer, compressors }) };
});
