// Small preferences. A browser may refuse all storage, and the page must work without it.
import { useState } from "preact/hooks";

const PREFIX = "hauntable.page.";

export function readStored(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function writeStored(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // The preference then lasts until the page is closed.
  }
}

/** A switch that keeps its position over a reload. */
export function useStoredSwitch(key: string, initially: boolean): [boolean, (on: boolean) => void] {
  const [on, setOn] = useState(() => (readStored(key) ?? String(initially)) === "true");
  return [
    on,
    (next) => {
      writeStored(key, String(next));
      setOn(next);
    },
  ];
}
