import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { ReasoningOptions } from "../extraction/reasoning/stages.js";
import { knownModels, modelPath, modelsFolder, resolveModelPath } from "../model/known-models.js";
import { serverAddresses } from "../model/server/address.js";
import type { ExtractOptions } from "../run/options.js";
import type { ModelChoice } from "./api.js";

export interface ModelOffer extends ModelChoice {
  options: Pick<ExtractOptions, "method" | "model" | "server" | keyof ReasoningOptions>;
}

const LATER_PART = /-0*([2-9]|[1-9]\d+)-of-\d+\.gguf$/i;

/** The model that the review was started with, those in the models folder, and the rules. The page names no path. */
export function modelOffers({ model: given, server, allowRemote }: ExtractOptions): ModelOffer[] {
  const folder = modelsFolder();
  const files = (existsSync(folder) ? readdirSync(folder).sort() : [])
    .filter((name) => /\.gguf$/i.test(name) && !LATER_PART.test(name))
    .map((name) => join(folder, name));
  const offers = new Map<string, ModelOffer>();
  if (server !== undefined && typeof given !== "object") {
    const hosts = serverAddresses(server, allowRemote).map(({ host }) => host);
    const name = `${given ?? "Modell"} auf ${hosts.join(", ")}`;
    offers.set(name, { id: `server:${name}`, name, options: { method: "guided", model: given, server } });
  }
  const first = typeof given !== "string" ? given : server === undefined ? resolveModelPath(given) : undefined;
  for (const model of first ? [first, ...files] : files) {
    const name = typeof model === "string" ? nameOf(model) : model.identity.name;
    if (!offers.has(name)) offers.set(name, { id: `model:${name}`, name, options: { method: "guided", model } });
  }
  return [
    ...offers.values(),
    {
      id: "rules",
      name: "Nur Regeln",
      options: { method: "rules", reason: false, reflect: false, without: undefined },
    },
  ];
}

function nameOf(path: string): string {
  return knownModels().find((model) => modelPath(model) === path)?.name ?? basename(path).replace(/\.gguf$/i, "");
}
