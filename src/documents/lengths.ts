const CM_PER_UNIT: Record<string, number> = { pt: 2.54 / 72, px: 2.54 / 96, in: 2.54, cm: 1, mm: 0.1 };

/** NaN for an unknown unit. */
export function toCentimetres(amount: string | undefined, unit: string): number {
  return Number(amount) * (CM_PER_UNIT[unit] ?? Number.NaN);
}
