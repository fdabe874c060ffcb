import type { SearchedKey } from "../../fields/values.js";
import type { Stated } from "../../text/spans.js";
import type { Letter } from "../letter.js";
import type { LinkTarget } from "./signs.js";

/** A tumor once it is dated and staged, for the fields that describe its first diagnosis. */
export interface Diagnosis {
  letter: Letter;
  target: LinkTarget;
  date: Stated | undefined;
  stated: Record<SearchedKey, Stated | undefined>;
  /** The letter has no other cancer. */
  isOnly: boolean;
}
