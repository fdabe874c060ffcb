import type { Provenance } from "../store/runs.js";

/** Where several models took turns, each has settings of its own. */
export function usesSetting({ settings }: Provenance, setting: string): boolean {
  const turns = (settings.turns ?? []) as Provenance["settings"][];
  return [settings, ...turns].some((own) => own[setting]);
}

export function modelsOf(run: Provenance): string[] {
  return [run.models ?? run.model ?? []].flat().map(({ name }) => name);
}

/** The options that were on, as far as researchers compare them. */
export function techniquesOf(run: Provenance): string[] {
  return ["memory", "reason", "reflect", "calibration"].filter((name) => usesSetting(run, name));
}

/** Such as `3 (guided, SmolLM3-3B, reason)`. */
export function nameRun(run: Provenance & { id: number }, ...traits: string[]): string {
  return `${run.id} (${[run.method, ...modelsOf(run), ...techniquesOf(run), ...traits].join(", ")})`;
}
