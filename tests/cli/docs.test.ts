import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { REASONS_IN_GERMAN, WARNINGS_IN_GERMAN } from "../../src/wording/results.js";
import { ROOT } from "../support/scratch.js";

const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, first]) => first ?? "");
const flagsIn = (text: string) => captures(text, /(?<![\w-])(--[a-z][a-z\d-]*)/g);
const withoutCodeBlocks = (text: string) => text.replace(/^ *```.*?^ *```/gms, "");
const linksOf = (page: string) =>
  captures(withoutCodeBlocks(read(page)), /\]\(([^)]+)\)/g).filter((link) => !/^[a-z]+:/.test(link));

/** Each heading with its anchor, as GitHub makes it, and the text up to the next heading. */
function sectionsOf(page: string) {
  return withoutCodeBlocks(read(page))
    .split(/^#+ /m)
    .slice(1)
    .map((body) => {
      const heading = body.slice(0, body.indexOf("\n"));
      const words = heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
      return { heading, anchor: words.replaceAll(" ", "-"), body };
    });
}

function commandsOf(command: Command, name: string): { name: string; flags: string[] }[] {
  if (command.commands.length === 0) return [{ name, flags: command.options.map(({ long }) => long ?? "") }];
  return command.commands.flatMap((child) => commandsOf(child, `${name} ${child.name()}`));
}

const COMMANDS = commandsOf(createProgram(new AbortController().signal), "tumordoku");
const COMMANDS_PAGE = "docs/reference/commands.md";
const MANUAL = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".md"))
  .map((file) => join("docs", file));
const PAGES = ["README.md", "CHANGELOG.md", ...MANUAL];

const commandSections = sectionsOf(COMMANDS_PAGE).flatMap(({ heading, body }) =>
  captures(heading, /^`(tumordoku(?: [a-z]+)+)/g).map((name) => ({ name, body })),
);

test("the reference has one section for each command, and for no other", () => {
  expect(commandSections.map(({ name }) => name).sort()).toEqual(COMMANDS.map(({ name }) => name).sort());
});

test.for(COMMANDS)("the section on $name lists exactly its flags, itself or by a shared group", ({ name, flags }) => {
  const own = commandSections.find((section) => section.name === name)?.body ?? "";
  const named = captures(captures(own, /^Also takes: (.*)/gm).join(), /\]\(#([^)]+)\)/g);
  const groups = sectionsOf(COMMANDS_PAGE).filter(({ anchor }) => named.includes(anchor));
  const firstCells = captures([own, ...groups.map(({ body }) => body)].join("\n"), /^\| (.*?) \|/gm);
  expect(firstCells.flatMap(flagsIn).sort()).toEqual(flags.toSorted());
});

test("the reference on commands mentions no flag that does not exist", () => {
  const known = COMMANDS.flatMap(({ flags }) => flags);
  expect(flagsIn(read(COMMANDS_PAGE)).filter((flag) => !known.includes(flag))).toEqual([]);
});

test("every example gives its command only flags that it takes", () => {
  const examples = PAGES.flatMap((page) =>
    captures(read(page), /(?:^|`|npx )(tumordoku [a-z][^`#\n]*)/gm).flatMap((line) => {
      const command = COMMANDS.find(({ name }) => `${line} `.startsWith(`${name} `));
      return command ? [{ page, line, unknown: flagsIn(line).filter((flag) => !command.flags.includes(flag)) }] : [];
    }),
  );
  expect(examples.length).toBeGreaterThan(40);
  expect(examples.filter(({ unknown }) => unknown.length > 0)).toEqual([]);
});

test("one table lists every reason and warning, and nothing else", () => {
  const table = sectionsOf("docs/reference/reasons.md")[0]?.body.match(/(?:^\|.*\n)+/m)?.[0] ?? "";
  const listed = [...table.matchAll(/^\| `(.*?)` \| (.*?) \|/gm)].flatMap(([, code, kinds = ""]) =>
    kinds.split(", ").map((kind) => `${kind} ${code}`),
  );
  const codes = [
    ...Object.keys(REASONS_IN_GERMAN).map((code) => `reason ${code}`),
    ...Object.keys(WARNINGS_IN_GERMAN).map((code) => `warning ${code}`),
  ];
  expect(listed.sort()).toEqual(codes.sort());
});

test("every relative link leads to a file, and its anchor to a heading", () => {
  const links = PAGES.flatMap((page) => linksOf(page).map((link) => ({ page, link })));
  const broken = links.filter(({ page, link }) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor !== undefined && !sectionsOf(target).some((section) => section.anchor === anchor);
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});

test("the index links every page of the manual", () => {
  const listed = ["README.md", ...linksOf("docs/README.md")].map((link) => join("docs", link));
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual([]);
});
