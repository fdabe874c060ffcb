/** Whether one letter more, less, changed or swapped with its neighbour makes one word of the other. */
export function isNearMiss(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restsAgree = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsAgree(2, 2);
  return isSwap || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1);
}
