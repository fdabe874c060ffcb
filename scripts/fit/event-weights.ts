// Fits the events' weights in data/weights to documents that are annotated with events.
// Usage: node dist-scripts/fit/event-weights.js FILE...
import { readAnnotations } from "../../dist/evaluation/annotations.js";
import { fitEvents } from "./fit-events.js";
import { writeWeights } from "./write-weights.js";

const documents = (await Promise.all(process.argv.slice(2).map(readAnnotations))).flat();
for (const [question, weights] of fitEvents(documents)) writeWeights(question, weights);
