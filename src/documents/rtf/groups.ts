import { eachToken, type Token } from "./tokens.js";

export type Control = Extract<Token, { kind: "control" }>;
export type Item = Group | Control | Extract<Token, { kind: "bytes" }>;

/** What stands between two braces. */
export interface Group {
  kind: "group";
  /** Its first control word, which may say what the group holds: `fonttbl`, `footnote`. */
  name: string;
  /** It begins with `\*`: a reader that does not know its name passes over it. */
  isOptional: boolean;
  items: Item[];
}

/** Throws if the braces do not match, as in a file that is cut off. */
export function parseRtf(rtf: Uint8Array): Group {
  const newGroup = (): Group => ({ kind: "group", name: "", isOptional: false, items: [] });
  const top = newGroup();
  const open = [top];
  eachToken(rtf, (token) => {
    const group = open.at(-1) ?? top;
    if (token.kind === "open") {
      const inner = newGroup();
      group.items.push(inner);
      open.push(inner);
    } else if (token.kind === "control" && group.items.length === 0 && token.word === "*") group.isOptional = true;
    else if (token.kind === "control" || token.kind === "bytes") {
      if (token.kind === "control" && group.items.length === 0) group.name = token.word;
      group.items.push(token);
    } else if (group !== top) open.pop();
  });
  const groups = top.items.filter((item) => item.kind === "group");
  if (open.length > 1 || groups[0]?.name !== "rtf" || groups.at(-1)?.isOptional) throw new Error("The RTF is damaged.");
  // Hospital systems join several files into one, and some close the outermost group too early.
  return top;
}

/** The outermost groups of this name, at any depth. */
export function groupsIn(group: Group, name: string): Group[] {
  return group.items.flatMap((item) =>
    item.kind !== "group" ? [] : item.name === name ? [item] : groupsIn(item, name),
  );
}

export function holds({ items }: Group, word: string): boolean {
  return items.some((item) =>
    item.kind === "group" ? holds(item, word) : item.kind === "control" && item.word === word,
  );
}

/** The number behind the first control word of this name, at any depth. */
export function valueIn(group: Group, word: string): number | undefined {
  for (const item of group.items) {
    const value =
      item.kind === "group"
        ? valueIn(item, word)
        : item.kind === "control" && item.word === word
          ? item.value
          : undefined;
    if (value !== undefined) return value;
  }
  return undefined;
}

/** All of a group's bytes, one character each. Good for names and keywords. */
export function rawText({ items }: Group): string {
  return items
    .map((item) => (item.kind === "group" ? rawText(item) : item.kind === "bytes" ? item.bytes.toString("latin1") : ""))
    .join("");
}
