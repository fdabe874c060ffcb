import { group } from "d3-array";
import type { RegistryMessage } from "../../cases/registry-message.js";
import { TumordokuError } from "../../errors.js";
import { LimitPassed, serve } from "../../files/child/serve.js";
import { decodeCharacters } from "../../files/decode.js";
import type { Limits } from "../../files/limits.js";
import { type Element, parseXml } from "../../files/office/xml.js";
import type { UserFile } from "../../files/read-file.js";
import { isPrimaryCode } from "../../oncology/icd10.js";
import type { KnownTable } from "../known-tumors/table.js";
import { allAt } from "./elements.js";
import { readMessage } from "./message.js";
import { readPerson } from "./person.js";
import type { ObdsReply } from "./read-obds.js";
import { toKnownTumor } from "./tumor.js";

serve(
  async ({ name, bytes }: UserFile, limits: Limits): Promise<ObdsReply> => {
    const table: Required<KnownTable> = {
      rows: [],
      faults: [],
      absent: [],
      skipped: [],
      master: new Map(),
      unsupported: 0,
    };
    const counts = { patients: 0, messages: 0 };
    const take = (element: Element): void => {
      const person = readPerson(element, ++counts.patients);
      const patient = person.values.Patient;
      if (patient !== undefined) table.master.set(patient, person);
      const first = { sheet: null, row: counts.messages + 1, isMessage: true };
      const messages = allAt(element, "Menge_Meldung/Meldung").flatMap((meldung): RegistryMessage | [] => {
        if (++counts.messages > limits.maxRows) throw new LimitPassed("maxRows");
        const [message, address] = [readMessage(meldung), { ...first, row: counts.messages }];
        if (message === "unsupported") table.unsupported++;
        else if (message === "invalid" || patient === undefined) table.faults.push({ ...address, fault: "message" });
        else if (!isPrimaryCode(message.tumor.code ?? "")) table.faults.push({ ...address, fault: "no-primary" });
        else return message;
        return [];
      });
      for (const own of group(messages, ({ tumorId }) => tumorId).values())
        table.rows.push({ ...first, patient: patient ?? "", tumor: toKnownTumor(own) });
    };
    // Older systems write ISO 8859-1, which the XML reader would take for UTF-8.
    const root = await parseXml([Buffer.from(decodeCharacters(bytes, name))], new Map([["Patient", take]]));
    if (root.name !== "oBDS" || !root.attributes.Schema_Version?.startsWith("3.")) return { problem: "version" };
    const keys = new Set(table.rows.map(({ patient, tumor }) => JSON.stringify([patient, tumor.id])));
    return keys.size < table.rows.length ? { problem: "repeated" } : { table };
  },
  (error) => (error instanceof TumordokuError ? "encoding" : "damaged"),
);
