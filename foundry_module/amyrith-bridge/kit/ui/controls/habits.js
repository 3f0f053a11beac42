// What this browser's user last chose, by occasion and field: the same weapon, or a skill's usual attribute.

import { readStored, writeStored } from "../../client/index.js";

const NAME = "amyrith-habits";
const VERSION = 1;
const MOST = 500;

/** @returns {{version: number, habits: [string, unknown][]}} */
const stored = () => readStored("localStorage", NAME) ?? { version: VERSION, habits: [] };

/** @param {string[]} occasions The closest first. */
export function habitOf(occasions) {
  const { version, habits } = stored();
  const known = new Map(version === VERSION ? habits : []);
  return occasions.map((occasion) => known.get(occasion)).find((value) => value != null);
}

/** @type {(occasions: string[], value: unknown) => void} */
export function keepHabit(occasions, value) {
  const { version, habits } = stored();
  if (version !== VERSION) return;
  const others = habits.filter(([occasion]) => !occasions.includes(occasion));
  const kept = [...others, ...occasions.map((occasion) => [occasion, value])].slice(-MOST);
  writeStored("localStorage", NAME, { version, habits: kept });
}
