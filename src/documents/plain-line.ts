/** A word processor's line as it reads: without invisible signs and ligatures, and with a space after its bullet. */
export function plainLine(text: string): string {
  return text
    .replace(/[\u00AD\u200B-\u200D\u2060\uFEFF]/g, "")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\t\p{Zs}]+/gu, (space) => (space.includes("\t") ? "\t" : " ".repeat(space.length)))
    .replace(/^\s?([-–•◦▪o]|\d{1,2}[.)])\t/, "$1 ")
    .trim()
    .normalize("NFC");
}
