/** @import {Entry} from "./queue.js" */

const FORMAT = 1;

/** @typedef {"localStorage" | "sessionStorage"} StorageName Even reading the global throws where storage is off. */

/** Null if there is none, or storage is switched off. @type {(storage: StorageName, name: string) => any} */
export function readStored(storage, name) {
  try {
    return JSON.parse(globalThis[storage].getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(storage: StorageName, name: string, value: object) => void} */
export function writeStored(storage, name, value) {
  try {
    globalThis[storage].setItem(name, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, so the value lasts until a reload at most.
  }
}

/**
 * A queue's entries in this browser. Each has a key of its own, so that two tabs never write over each other.
 * @template {Entry} [E=Entry]
 */
export class BrowserStore {
  #prefix;

  /** @param {string} name of the queue */
  constructor(name) {
    this.#prefix = `${name}.`;
  }

  /** @returns {E[]} */
  read() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    const stored = keys.map((key) => JSON.parse(localStorage.getItem(key) ?? "{}"));
    return stored.filter(({ format }) => format === FORMAT).map(({ entry }) => entry);
  }

  /** @param {E} entry */
  write(entry) {
    localStorage.setItem(this.#prefix + entry.id, JSON.stringify({ format: FORMAT, entry }));
  }

  /** @param {E} entry */
  erase({ id }) {
    localStorage.removeItem(this.#prefix + id);
  }

  /**
   * @param {() => void} listener hears of the changes that other tabs make
   * @returns {() => void} ends the subscription
   */
  watch(listener) {
    const hear = (/** @type {StorageEvent} */ { key }) => key?.startsWith(this.#prefix) && listener();
    globalThis.addEventListener("storage", hear);
    return () => globalThis.removeEventListener("storage", hear);
  }
}
