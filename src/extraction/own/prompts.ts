import { hashJson } from "../../files/hash.js";
import type { Placeholder, PromptTemplate } from "../../model/prompt-template.js";
import { loadPart, openPromptFolder } from "../prompt-folder.js";

type FieldQuestion = "topic" | "answer" | "quote";

/** Each question is appended to `statement`, which holds the instruction and the examples. */
export interface FieldPrompts extends Record<FieldQuestion | "statement", PromptTemplate> {
  hash: string;
  notes: string[];
}

export async function loadFieldPrompts(path: string | undefined): Promise<FieldPrompts> {
  const folder = await openPromptFolder(path);
  const question = (name: FieldQuestion, ...required: Placeholder[]): Promise<PromptTemplate> =>
    loadPart(folder, `fields/${name}.txt`, { required }, "fields/statement.txt");
  const templates = {
    statement: await folder.load("fields/statement.txt", { required: ["SNIPPET-TEXT"] }),
    topic: await question("topic", "FIELD-LABEL"),
    answer: await question("answer", "QUESTION", "CANDIDATES"),
    quote: await question("quote", "QUESTION"),
  };
  return { ...templates, hash: hashJson(templates), notes: folder.notes() };
}
