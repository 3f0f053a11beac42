// Saying what has changed between two values. The service merges it with the changes of others.

import { isRecord, own } from "./paths.js";

/** @import { Args } from "./types.js" */

/** @type {(...objects: (object | undefined)[]) => string[]} */
const keysOf = (...objects) => [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))];

/** @type {(a: any, b: any) => boolean} */
export function isSame(a, b) {
  if (a == null || b == null || typeof a !== "object" || typeof b !== "object") return (a ?? null) === (b ?? null);
  return keysOf(a, b).every((key) => isSame(own(a, key), own(b, key)));
}

/**
 * The JSON Merge Patch (RFC 7396) that leads from one object to another, and the values that it replaces.
 * @param {Args} from
 * @param {Args} to
 * @returns {{patch: Args, base: Args}}
 */
export function difference(from, to) {
  const changes = keysOf(from, to).flatMap((key) => {
    const [base = null, patch = null] = [own(from, key), own(to, key)];
    if (isSame(base, patch)) return [];
    return [{ key, ...(isRecord(patch) && isRecord(base ?? {}) ? difference(base ?? {}, patch) : { patch, base }) }];
  });
  return {
    patch: Object.fromEntries(changes.map(({ key, patch }) => [key, patch])),
    base: Object.fromEntries(changes.map(({ key, base }) => [key, base])),
  };
}
