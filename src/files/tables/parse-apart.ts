import { parserApart } from "../child/parser-apart.js";
import type { TableReply, TableRequest } from "./protocol.js";

export const parseApart = parserApart<TableRequest, TableReply>("files/tables/child.js");
