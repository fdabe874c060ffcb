import { useLayoutEffect, useState } from "preact/hooks";

/** A value that outlives the views that show it. */
export interface Shared<T> {
  get(): T;
  set(value: T): void;
  listeners: Set<() => void>;
}

export function shared<T>(initial: T): Shared<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  const set = (value: T): void => {
    if (value === current) return;
    current = value;
    for (const listener of listeners) listener();
  };
  return { get: () => current, set, listeners };
}

export function useShared<T>(value: Shared<T>): T {
  const [, setCount] = useState(0);
  useLayoutEffect(() => {
    const listener = (): void => setCount((count) => count + 1);
    value.listeners.add(listener);
    return () => void value.listeners.delete(listener);
  }, [value]);
  return value.get();
}
