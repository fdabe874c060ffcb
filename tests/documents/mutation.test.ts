import { expect, test } from "vitest";
import { MORE_FORMATS } from "../../scripts/mutation/format-seeds.js";
import { FORMATS } from "../../scripts/mutation/seeds.js";
import { FAULTS, trials } from "../../scripts/mutation/trial.js";

/** These go through text recognition, a damaged PDF too. */
const SLOW = ["pdf", "scanned-pdf", "png", "jpeg", "tiff"];

test.each(Object.keys(FORMATS))(
  "a damaged %s file never crashes, hangs or loses a tumor in silence",
  async (format) => {
    const cases = [];
    for await (const one of trials(format, {
      cases: SLOW.includes(format) || format in MORE_FORMATS ? 30 : 150,
      seed: 1,
    }))
      cases.push(one);
    expect(cases.filter(({ verdict }) => FAULTS.includes(verdict)).map(({ name, verdict }) => [name, verdict])).toEqual(
      [],
    );
    expect(cases.map(({ verdict }) => verdict)).toContain("refused");
  },
);
