import { least } from "d3-array";
import pLimit from "p-limit";
import type { Content } from "../../documents/document.js";
import { DocumentReader } from "../../documents/reader.js";
import type { Reading } from "../../text/reading.js";

const FILES_EACH = 4;

type Options = ConstructorParameters<typeof DocumentReader>[0];
type Lane = { reader: DocumentReader; files: number };

/** Readers side by side. Each has its own parser processes, which start with the first file that needs them. */
export class ReaderPool {
  readonly #options: Options;
  readonly #lanes: Lane[] = [];
  /** A file is loaded in one of these turns, so that only a few are in memory, however far the batch looks ahead. */
  readonly turn = pLimit(FILES_EACH);

  constructor(options: Options) {
    this.#options = options;
    this.growTo(1);
  }

  get count(): number {
    return this.#lanes.length;
  }

  growTo(count: number): void {
    while (this.count < count) this.#lanes.push({ reader: new DocumentReader(this.#options), files: 0 });
    this.turn.concurrency = FILES_EACH * this.count;
  }

  async read(content: Content, name: string): Promise<Reading> {
    const lane = least(this.#lanes, ({ files }) => files) as Lane;
    lane.files++;
    try {
      return await lane.reader.read(content, name);
    } finally {
      lane.files--;
    }
  }

  close(): void {
    for (const { reader } of this.#lanes) reader.close();
  }
}
