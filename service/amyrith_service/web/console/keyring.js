// What this browser remembers: its keys, and the hashes of dice seeds that it has seen.

import { readStored, stableId, writeStored } from "../amyrith-bridge/kit/client/index.js";

/** @typedef {{key: string, table: string, name: string, user: string | null, refused?: boolean}} Seat */
/**
 * @typedef {object} Stored
 * @property {number} version
 * @property {Seat[]} seats
 * @property {string | null} current The key with which a new tab starts.
 * @property {Record<string, Record<number, string>>} [hashes]
 * @property {[code: string, key: string][]} [codes] The used codes that gave these keys.
 */

const VERSION = 1;
const HASHES_KEPT = 100;
// Two services can share an origin under different paths.
const NAME = `amyrith-console:${location.pathname}`;

/** What counts where storage is switched off, or belongs to a newer version. @type {Stored} */
let fallback = { version: VERSION, seats: [], current: null };

/** @returns {Stored | null} */
const stored = () => readStored("localStorage", NAME);

export const isNewer = () => (stored()?.version ?? 0) > VERSION;

function load() {
  const found = stored();
  return found?.version === VERSION ? found : fallback;
}

/** @param {Partial<Stored>} changes */
function save(changes) {
  fallback = { ...load(), ...changes };
  if (!isNewer()) writeStored("localStorage", NAME, fallback);
}

export const seats = () => load().seats;

/** This tab's own seat, so that a reload keeps it whatever other tabs did. @returns {string | null | undefined} */
export function currentKey() {
  const tab = readStored("sessionStorage", NAME);
  return tab?.version === VERSION ? seats().find(({ key }) => stableId(key) === tab.seat)?.key : load().current;
}

/** @param {string | null} key */
function setCurrent(key) {
  save({ current: key });
  // Not the key itself, which must be gone once any tab has signed out.
  writeStored("sessionStorage", NAME, { version: VERSION, seat: key && stableId(key) });
}

export const leave = () => setCurrent(null);

/** It takes the place of a refused seat of the same user at that table. @param {Seat} seat */
export function remember(seat) {
  const isOutdated = (/** @type {Seat} */ { key, table, user, refused }) =>
    key === seat.key || (refused && table === seat.table && user === seat.user);
  save({ seats: [seat, ...seats().filter((other) => !isOutdated(other))] });
  setCurrent(seat.key);
}

/** Only its user erases a key: a table that is gone may come back from a backup. @param {string} key */
export const markRefused = (key) =>
  save({ seats: seats().map((seat) => (seat.key === key ? { ...seat, refused: true } : seat)) });

/** @param {string} key */
export function forget(key) {
  save({
    seats: seats().filter((seat) => seat.key !== key),
    codes: load().codes?.filter(([, given]) => given !== key),
    current: load().current === key ? null : load().current,
  });
}

/** @param {string} code */
export const keyFromCode = (code) => new Map(load().codes).get(code);

/** @type {(code: string, key: string) => void} */
export const noteCode = (code, key) => save({ codes: [...new Map(load().codes).set(code, key)] });

/** @type {(table: {id: string, epoch: string}) => Record<number, string>} */
export const notedHashes = ({ id, epoch }) => load().hashes?.[`${id}:${epoch}`] ?? {};

/**
 * Keep the first hash seen for each evening: only a hash from before the game proves anything.
 * @param {{id: string, epoch: string, commitment: {after: number, open: string} | null}} table
 */
export function noteHash(table) {
  const noted = notedHashes(table);
  if (!table.commitment || table.commitment.after in noted) return;
  const kept = [...Object.entries(noted), [table.commitment.after, table.commitment.open]].slice(-HASHES_KEPT);
  save({ hashes: { ...load().hashes, [`${table.id}:${table.epoch}`]: Object.fromEntries(kept) } });
}
