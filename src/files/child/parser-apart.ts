import type { Serializable } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import type { Limits } from "../limits.js";
import { ParserProcess } from "./parser-process.js";

/** Starting a process takes longer than parsing a small file, so an idle one is kept this long. */
const IDLE_MS = 1000;

/** A function that parses in a child process, which never keeps the program alive and needs no closing. */
export function parserApart<Request extends Serializable, Reply>(
  script: string,
): (request: Request, path: string, limits: Limits) => Promise<Reply> {
  let idle: { parser: ParserProcess<Request, Reply>; limits: Limits; timer: NodeJS.Timeout } | undefined;
  return async (request, path, limits) => {
    let parser = new ParserProcess<Request, Reply>(script, limits);
    if (idle && isDeepStrictEqual(idle.limits, limits)) {
      clearTimeout(idle.timer);
      [parser, idle] = [idle.parser, undefined];
    }
    try {
      return await parser.parse(request, path);
    } finally {
      idle = { parser, limits, timer: setTimeout(() => parser.stop(), IDLE_MS).unref() };
    }
  };
}
