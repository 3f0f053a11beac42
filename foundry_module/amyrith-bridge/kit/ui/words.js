// Looks up the words in lang/, and words numbers and spans of time.

import { de } from "../../lang/de.js";
import { en } from "../../lang/en.js";
import { read } from "./paths.js";

/**
 * @template T
 * @typedef {{[K in keyof T & string]: T[K] extends string ? K : `${K}.${Paths<T[K]>}`}[keyof T & string]} Paths
 */
/** @typedef {Paths<typeof de>} Word A key such as "form.submit". */
/** @typedef {(key: Word, values?: Record<string, string | number>) => string} Translate */

/** @param {string} language */
export const wordsIn = (language) => (language === "de" ? de : en);

/**
 * @param {string} language
 * @returns {Translate}
 */
export function translator(language) {
  return (key, values = {}) =>
    String(read(wordsIn(language), key)).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The words in the table's language. @param {import("./types.js").Host} host */
export const words = (host) => translator(host.catalog.language);

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "±0");

export const UNITS = /** @type {const} */ ([
  ["days", 86400],
  ["hours", 3600],
  ["minutes", 60],
  ["seconds", 1],
]);

/**
 * @param {number} seconds
 * @param {string} language
 */
export function duration(seconds, language) {
  const t = translator(language);
  let rest = Math.max(0, seconds);
  const parts = UNITS.flatMap(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest -= count * size;
    return count ? [`${count}\u00a0${t(`unit.${unit}Short`)}`] : [];
  });
  return parts.slice(0, 2).join(" ") || `0\u00a0${t("unit.secondsShort")}`;
}
