// Writes a catalogue in the layout of syst_kodes.txt for measuring comorbidities where the BfArM's is not at hand.
//   node dist-scripts/measure/stand-in-catalog.js OUT FILE...
// A FILE is a TSV of codes and titles, or GNU Health's de.po of the WHO's ICD-10. Later files overrule earlier ones.
import { readFileSync, writeFileSync } from "node:fs";

const [out = "", ...files] = process.argv.slice(2);
const ENTRY = /msgctxt "model:gnuhealth\.pathology,name:([A-Z]\d\d)(\d?)"\nmsgid ((?:".*"\n)+)msgstr ((?:".*"\n)+)/g;
const unquoted = (lines = ""): string => lines.replace(/^"|"\n/gm, "").replaceAll("\\", "");

const titles = new Map<string, string>();
const subdivided = new Set<string>();
for (const file of files) {
  const text = readFileSync(file, "utf8");
  if (file.endsWith(".po")) {
    for (const [, category = "", fourth, english, german] of text.matchAll(ENTRY)) {
      // A third of the titles are not translated. Their codes count all the same.
      titles.set(fourth ? `${category}.${fourth}` : category, unquoted(german) || unquoted(english));
      if (fourth) subdivided.add(category);
    }
  } else {
    // A sample holds only some of a code's subdivisions, so it makes no other code non-terminal.
    for (const [, code = "", title = ""] of text.matchAll(/^([A-Z]\d\d[.\d]*)\t([^\t\n]+)/gm)) titles.set(code, title);
  }
}
const rows = [...titles].sort().map(([code, title]) => {
  const bare = code.replace(".", "");
  return [
    bare.length,
    subdivided.has(code) ? "N" : "T",
    "X",
    "",
    "",
    code,
    code,
    bare,
    title.replace(/[;"]/g, " "),
  ].join(";");
});
writeFileSync(out, `${rows.join("\n")}\n`);
console.log(`${rows.length} codes`);
