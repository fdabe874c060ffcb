import { cell, type Row } from "../../text/word-list.js";

export function code(row: Row, column: number): string {
  const text = cell(row, column);
  if (!/^([CD]\d\d(\.(\d\d?|\*))?\??)?$/.test(text)) {
    throw new Error(`${row.where}: column ${column + 1} is "${text}". Write an ICD-10 code such as C34.1.`);
  }
  return text;
}
