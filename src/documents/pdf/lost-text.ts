import { mayNameTumor } from "../../text/headings.js";
import { chunk } from "./geometry.js";

/** A character that a page draws. It does not show if it lies off the page or has no size. */
export interface Written {
  text: string;
  isShown: boolean;
}

/** Whether a word that may name a tumor is wholly or partly invisible. Other words may be printer's marks. */
export function hidesTumor(written: Written[]): boolean {
  if (written.every(({ isShown }) => isShown)) return false;
  return chunk(written, (_, last) => last.text.trim() !== "").some(
    (word) => word.some(({ isShown }) => !isShown) && mayNameTumor(word.map(({ text }) => text).join("")),
  );
}
