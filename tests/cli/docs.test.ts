import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { ROOT } from "../support/scratch.js";

test("the manual names every command and flag", () => {
  const manual = readFileSync(`${ROOT}docs/commands.md`, "utf8");
  const names = (command, prefix) =>
    command.commands.length > 0
      ? command.commands.flatMap((child) => names(child, `${prefix} ${child.name()}`))
      : [prefix, ...command.options.map(({ long }) => `\`${long}`)];
  const program = createProgram(new AbortController().signal, () => {});
  expect(names(program, "tumordoku").filter((name) => !manual.includes(name))).toEqual([]);
});
