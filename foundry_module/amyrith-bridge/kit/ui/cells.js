// Values of a view or an item, put into words.

import { numberText } from "./numbers.js";
import { entries, isRecord, own, read } from "./paths.js";
import { duration, signed, words } from "./words.js";

/** @import { Args, Cell, Host } from "./types.js" */

/**
 * @param {Host} host
 * @param {Cell} cell
 * @param {any} value
 * @returns {string}
 */
function plain(host, cell, value) {
  const t = words(host);
  if (value == null) return "";
  if (Array.isArray(value)) return value.map((entry) => plain(host, cell, entry)).join(", ");
  if (isRecord(value)) return "name" in value ? (value.name ?? t("common.someone")) : "";
  const named = own(cell.choices, String(value));
  if (named !== undefined) return named;
  if (typeof value === "boolean") return value ? t("common.yes") : "";
  if (typeof value !== "number") return value;
  if (cell.format === "signed") return signed(value);
  if (cell.format)
    return duration(cell.format === "time" ? value - (host.state().clocks.time ?? 0) : value, host.catalog.language);
  return numberText(value, host.catalog.language).replace("-", "−");
}

/**
 * @param {Host} host
 * @param {Cell} cell
 * @param {any} row
 * @returns {string} Empty if there is nothing to say.
 */
export function cellText(host, cell, row) {
  const value = read(row, cell.path) ?? cell.default;
  const { text } = cell;
  if (value == null) return "";
  if (!text) return plain(host, cell, value) + (cell.max ? ` / ${plain(host, cell, read(row, cell.max))}` : "");
  if (!value) return "";
  const parts = typeof value === "object" ? entries(value).filter((entry) => entry.value) : [{ value }];
  return parts
    .map((part) => text.replace(/\{([\w.]+)\}/g, (_, path) => plain(host, cell, read(part, path))))
    .join(", ");
}

/**
 * A click's arguments, with every "$path" read from the row.
 * @param {Args} args
 * @param {any} row
 * @returns {Args}
 */
export function bound(args, row) {
  /** @type {(value: any) => any} */
  const bind = (value) => {
    if (typeof value === "string" && value.startsWith("$")) return read(row, value.slice(1));
    return Array.isArray(value) ? value.map(bind) : isRecord(value) ? bound(value, row) : value;
  };
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, bind(value)]));
}

/**
 * For each path, whether the row has that value there. True stands for any value.
 * @param {any} row
 * @param {Args} [values]
 */
export function holds(row, values = {}) {
  return Object.entries(values).map(([path, value]) =>
    value === true ? Boolean(read(row, path)) : read(row, path) === value,
  );
}

/** Whether this user buys that entry of the library instead of taking it. @type {(host: Host, entry: unknown) => boolean} */
export const isForSale = ({ isGM, catalog: { buy } }, entry) =>
  Boolean(!isGM && buy && holds(entry, buy.when).every(Boolean));

/** Whether the row has all the values of `when`, and none of `unless`. @type {(row: any, rule: {when?: Args, unless?: Args}) => boolean} */
export const applies = (row, { when, unless }) => holds(row, when).every(Boolean) && !holds(row, unless).some(Boolean);
