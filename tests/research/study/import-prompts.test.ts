import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runStudy } from "../../../src/index.js";
import { ROOT, scratch } from "../../support/scratch.js";
import { paperModel } from "../../support/scripted-model.js";

const { path, write, newDb, writeLines } = scratch();
const python = (...args) => spawnSync("python3", args, { encoding: "utf8" });
const hasPython = python("--version").status === 0;
if (!hasPython) console.warn("Skipping the prompt import: there is no python3.");

// A stand-in with the interface of the authors' program: modules that import each other and heavy packages.
write(
  "checkout/run_evaluation_step1.py",
  `import pandas as pd, numpy as np, torch, argparse, subprocess
from torch.utils.data import Dataset
from datasets import load_dataset
print("loading")
pd.set_option("display.width", 80)
class Snippets(Dataset): pass
@torch.no_grad()
def infer(frame: pd.DataFrame | None): pass
def build_query_messages(variant, snippet):
    return [{"role": "user", "content": f"\\n Schritt 1 {variant} ä\\nUser: Zitat"},
            {"role": "assistant", "content": "[]"}, {"role": "user", "content": f"Text: {snippet}\\n"}]
`,
);
write(
  "checkout/run_evaluation_step2.py",
  `from run_evaluation_step1 import infer
def build_query_messages(variant, snippet, label):
    return [{"role": "user", "content": f'ICD {variant} "{label}"' + (f" in {snippet}" if "ctx" in variant else "")}]
`,
);
write(
  "checkout/run_evaluation_step3.py",
  `import re, Levenshtein, run_evaluation_step2
def build_query_messages(variant, snippet, label):
    dates = re.findall(r"\\b\\d{4}\\b", snippet)
    ask = " [DATE]?" if "verify" in variant else ""
    if "dates" in variant: ask = f" {'Datum' if len(dates) == 1 else 'Daten'}: {', '.join(dates)}"
    return [{"role": "user", "content": f"{variant} {label} in {snippet}{ask}"}]
`,
);

describe.skipIf(!hasPython)("import-study-prompts.py", () => {
  const script = `${ROOT}scripts/import-study-prompts.py`;

  test("gives all 21 variants, to the character", async () => {
    expect(python(script, path("checkout"), path("prompts"))).toMatchObject({ status: 0 });
    expect(readdirSync(path("checkout"))).toHaveLength(3);
    const label = [{ diagnosis: "C61", date: "0" }];
    const annotations = writeLines([
      { text: "PCa 2019", label },
      { text: "PCa 2001 2002", label },
    ]);
    const [model, notes] = [paperModel({ diagnoses: '["PCa"]' }), []];
    await runStudy({
      models: [model],
      annotations,
      db: newDb(),
      prompts: path("prompts"),
      onNote: (note) => notes.push(note),
    });
    expect(notes.join()).not.toContain("falling back");
    const asked = model.asked.map(({ messages }) => messages.map(({ content }) => content));
    expect(asked).toContainEqual(["\n Schritt 1 4-gyn ä\nUser: Zitat", "[]", "Text: PCa 2019\n"]);
    expect(asked).toContainEqual(['ICD 2-gyn-ctx "PCa" in PCa 2019']);
    expect(asked).toContainEqual(["3-dates PCa in PCa 2019 Datum: 2019"]);
    expect(asked).toContainEqual(["3-dates PCa in PCa 2001 2002 Daten: 2001, 2002"]);
    expect(asked).toContainEqual(["4-verify PCa in PCa 2001 2002 2002?"]);
  });

  test("names what a wrong folder lacks", () => {
    expect(python(script, path(""), path("none"))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^\S+ has no run_/),
    });
  });
});
