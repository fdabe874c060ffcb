const PLAIN = "0123456789,()+-";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹˒⁽⁾⁺⁻";

/** How every reader writes superscript, so that a footnote mark does not become part of the date or word `before` it. */
export function raised(text: string, before: string): string {
  if (/^\s*\(?\d{1,3}(?:[,-] ?\d{1,2})*\)?\s*$/.test(text)) {
    return text.replace(/\S/g, (sign) => RAISED.charAt(PLAIN.indexOf(sign)));
  }
  // After a short word, a raised letter belongs to it: `pT1a`, `2nd`.
  return /^\p{L}\)?\s*$/u.test(text) && /(?:[./]\d\d|\d{4}|\p{L}{4})$/u.test(before.slice(-4)) ? ` ${text}` : text;
}
