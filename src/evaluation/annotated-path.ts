import { CATEGORIES, CRITERIA_LISTS, DIAGNOSIS_LISTS } from "../fields/annotation.js";
import { byKey } from "../fields/values.js";
import { exactly, list, orNull } from "../files/json-shape.js";

const WORDS = { type: "string", pattern: "[\\p{L}\\d]" };
const CODE = { type: "string", pattern: "^[A-Z]\\d\\d(\\.\\d\\d?)?$" };

/** The schema of a row's `steps`. A misspelt key is refused, since its list would silently go unscored. */
export const PATH_ROW = orNull(
  exactly(
    {},
    {
      ...byKey(DIAGNOSIS_LISTS, () => orNull(list(exactly({ name: WORDS }, { icd10: orNull(CODE) })))),
      ...byKey(CRITERIA_LISTS, () =>
        orNull(
          exactly(
            {},
            byKey(CATEGORIES, () => orNull(list(WORDS))),
          ),
        ),
      ),
    },
  ),
);
