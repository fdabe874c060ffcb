// Type in the colour of its ground, such as white on white or black under a black highlighter.
import { sum } from "d3-array";
import { type Block, type Colour, type Flow, type Run, UNKNOWN_GROUND, WHITE } from "./flow.js";

interface GroundedRun {
  run: Run;
  ground: Colour;
}

/** Withdraws it from the flow. Gives the white text that stays because its ground is not known. */
export function withdrawBlankType({ body, notes, boxes, margins, hasBackdrop }: Flow): string {
  const all = [
    ...[body, ...notes, ...margins].flatMap((blocks) => runsOn(WHITE, blocks)),
    ...boxes.flatMap((blocks) => runsOn(UNKNOWN_GROUND, blocks)),
  ].filter(({ run }) => !run.isWithdrawn);
  const blank = all.filter(({ run, ground }) => run.colour === (ground === UNKNOWN_GROUND ? WHITE : ground));
  const lengthOf = (runs: GroundedRun[]): number => sum(runs, ({ run }) => run.text.trim().length);
  // Nobody writes a letter that is mostly blank, so its page has a colour that the file does not show.
  const isMostlyBlank = lengthOf(blank) > lengthOf(all) / 2;
  const unsure = new Set<Run>();
  for (const { run, ground } of blank) {
    if (isMostlyBlank || ground === UNKNOWN_GROUND || (hasBackdrop && ground === WHITE)) unsure.add(run);
    // A blank space or line break still parts what stands around it.
    else if (run.text.trim() !== "") run.isWithdrawn = true;
  }
  return unsure.size === 0 ? "" : all.map(({ run }) => (unsure.has(run) ? run.text : " ")).join("");
}

function runsOn(outer: Colour, blocks: Block[]): GroundedRun[] {
  return blocks.flatMap((block) =>
    "rows" in block
      ? block.rows.flat().flatMap((cell) => runsOn(cell.ground ?? outer, cell.blocks))
      : block.runs.map((run) => ({ run, ground: run.ground ?? block.ground ?? outer })),
  );
}
