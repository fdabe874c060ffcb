// Times the rules on two cores against one, as `npm run bench -- --only r` does, with SIZE times as many documents.
// Usage: node dist-scripts/bench/cores.js [SIZE]
import { inScratchFolder } from "../scratch-folder.js";
import { measureWithoutModel } from "./speed/without-model.js";

const figures = await inScratchFolder((folder) => measureWithoutModel(folder, Number(process.argv[2] ?? 1)));
for (const [what, value] of Object.entries(figures)) console.log(`${what}: ${value.toFixed(1)}`);
