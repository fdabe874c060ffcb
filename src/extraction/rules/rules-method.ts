import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Method } from "../method.js";
import { readByRules } from "./read-by-rules.js";

export function rulesMethod(coding: CodingOptions): Method {
  return {
    name: "rules",
    model: null,
    promptHash: null,
    settings: {},
    notes: [],
    read: async (reading, _ask, learnt) => {
      const { tumors, setAside, warnings } = readByRules(reading, { ...coding, learnt });
      return { tumors: tumors.map(({ tumor }) => tumor), setAside, warnings };
    },
  };
}
