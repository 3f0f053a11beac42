// Dotted paths into views, arguments and results.

/**
 * @param {any} object
 * @param {string} path The empty path is the object itself.
 * @returns {any}
 */
export function read(object, path) {
  if (!path) return object;
  return path.split(".").reduce((inner, key) => own(inner, key), object);
}

/**
 * Like `read`, and a step `$spell` is the row that this one of the `args` names.
 * @param {any} view
 * @param {string} path
 * @param {Record<string, any>} args
 * @returns {any}
 */
export function readRows(view, path, args) {
  const rowOf = (/** @type {unknown} */ rows, /** @type {string} */ argument) =>
    entries(rows).find(({ key }) => key === args[argument]);
  return path
    .split(".")
    .reduce((part, step) => (step[0] === "$" ? rowOf(part, step.slice(1)) : read(part, step)), view);
}

/**
 * Users choose ids and skill names, so "constructor" must be a name like any other.
 * @param {any} object
 * @param {string} key
 * @returns {any}
 */
export function own(object, key) {
  return object != null && Object.hasOwn(object, key) ? object[key] : undefined;
}

/**
 * A copy of `object` with `value` at `path`.
 * @param {Record<string, any> | undefined} object
 * @param {string} path
 * @param {unknown} value
 * @returns {Record<string, any>}
 */
export function withValue(object, path, value) {
  const [key = "", ...rest] = path.split(".");
  return { ...object, [key]: rest.length ? withValue(object?.[key], rest.join("."), value) : value };
}

/**
 * The entries of a list or a map, each with `key` and `value` besides its own fields.
 * @param {any} collection
 * @returns {Record<string, any>[]}
 */
export function entries(collection) {
  if (collection == null || typeof collection !== "object") return [];
  const pairs = Array.isArray(collection)
    ? collection.map((value) => [value?.name ?? value, value])
    : Object.entries(collection);
  return pairs.map(([key, value]) => ({ key, value, ...(isRecord(value) ? value : {}) }));
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isRecord(value) {
  return value != null && typeof value === "object" && !Array.isArray(value);
}

/**
 * `changes` laid over `base`, objects merged and everything else replaced.
 * @param {Record<string, any>} base
 * @param {Record<string, any>} changes
 * @returns {Record<string, any>}
 */
export function merged(base, changes) {
  const laid = Object.entries(changes).map(([key, value]) => {
    const under = own(base, key);
    return [key, isRecord(value) && isRecord(under) ? merged(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(laid) };
}
