import { isDeepStrictEqual } from "node:util";
import { ParserProcess } from "../child/parser-process.js";
import type { Limits } from "../limits.js";
import type { TableReply, TableRequest } from "./protocol.js";

/** Starting a process takes longer than parsing a small workbook, so an idle one is kept this long. */
const IDLE_MS = 1000;

let idle: { parser: ParserProcess<TableRequest, TableReply>; limits: Limits; timer: NodeJS.Timeout } | undefined;

/** Parses in a child process, which never keeps the program alive. */
export async function parseApart(request: TableRequest, path: string, limits: Limits): Promise<TableReply> {
  let parser = new ParserProcess<TableRequest, TableReply>("files/tables/child.js", limits);
  if (idle && isDeepStrictEqual(idle.limits, limits)) {
    clearTimeout(idle.timer);
    [parser, idle] = [idle.parser, undefined];
  }
  try {
    return await parser.parse(request, path);
  } finally {
    idle = { parser, limits, timer: setTimeout(() => parser.stop(), IDLE_MS).unref() };
  }
}
