// This browser's key, and the connection that it opens.

import { Connection, Refused, callApi, pair, randomId, serviceUrl } from "../../kit/client/index.js";
import { report } from "../helpers/notifications.js";
import { isCopiedWorld, load, save, standstill, storedChanges } from "../helpers/settings.js";
import { bridge } from "./bridge.js";

/** @import {Credentials} from "../helpers/settings.js" */

// A browser's settings are shared by all worlds and users of one Foundry address.
const slot = () => `${game.world.id}/${game.user.id}`;

/** @param {User} user */
export const roleOf = (user) => (user.isGM ? "gm" : "player");
export const keyLabel = () => `Foundry: ${game.user.name}`.slice(0, 100);

/** @type {string | undefined} */
let keyInUse;
let wasCutOff = false;

/** This user's key for the world's table. The key goes only to the address that was stored with it. */
export function credentials() {
  const mine = load("credentials")?.[slot()];
  const fits = mine?.table === load("pairing")?.table && (mine?.role ?? "gm") === roleOf(game.user);
  return mine && fits ? mine : null;
}

/**
 * @param {string} typedAddress
 * @param {string} code
 */
export async function pairWith(typedAddress, code) {
  const address = serviceUrl(typedAddress);
  const { table, key, role } = await pair(address, code, keyLabel());
  if (role !== "gm") throw Refused.local("player_code");
  const mine = { address, key, table };
  // A copy that is paired with its original's table would wound the original's heroes. The GM has to choose first.
  await (isCopiedWorld() && table === load("pairing")?.table ? keepKey(mine) : keep(mine));
}

/** Keep the key, for a service that has moved. @param {string} typedAddress */
export async function moveTo(typedAddress) {
  const mine = credentials();
  if (!mine) throw Refused.local("no_code");
  const address = serviceUrl(typedAddress);
  await callApi(address, "GET", `/api/tables/${mine.table}/keys`, { key: mine.key });
  await keep({ ...mine, address });
}

/** @param {Credentials} mine */
export async function keepKey(mine) {
  await save("credentials", { ...load("credentials"), [slot()]: mine });
  connect();
}

/**
 * @param {Credentials} mine
 * @param {string} [original] the table of which this is a copy
 */
async function keep(mine, original) {
  await save("credentials", { ...load("credentials"), [slot()]: mine });
  await save("pairing", { table: mine.table, address: mine.address, mark: randomId(), world: game.world.id, original });
}

/** This GM's key for the world's table, even if they have it from the world of which this is a copy. */
export function anyGMKey() {
  const theirs = Object.entries(load("credentials") ?? {}).filter(([slot]) => slot.endsWith(`/${game.user.id}`));
  return theirs
    .map(([, key]) => key)
    .findLast(({ table, role }) => table === load("pairing")?.table && role !== "player");
}

/** Go on at a copy of the table, with this world's values. The original table stays as it is. */
export async function takeOwnTable() {
  const shared = anyGMKey();
  if (!shared) throw Refused.local("no_code");
  const { address } = shared;
  const body = { name: game.world.title.slice(0, 200), label: keyLabel() };
  const { table, key } = await callApi(address, "POST", `/api/tables/${shared.table}/copies`, {
    key: shared.key,
    body,
  });
  await keep({ address, key, table }, shared.table);
}

/** The world has only moved, so its table is still its own. */
export async function keepTable() {
  const shared = anyGMKey();
  if (!shared) throw Refused.local("no_code");
  await keep(shared);
}

export async function forgetKey() {
  const { [slot()]: _mine, ...others } = load("credentials") ?? {};
  await save("credentials", others);
  connect();
}

/**
 * A pairing code for another browser, or for the web console.
 * @param {{role: "gm" | "player", user?: string, automatic?: boolean}} body
 * @returns {Promise<string>}
 */
export async function newCode(body = { role: "gm" }) {
  const mine = credentials();
  if (!mine) throw Refused.local("offline");
  return (await callApi(mine.address, "POST", `/api/tables/${mine.table}/codes`, { key: mine.key, body })).code;
}

export function startConnecting() {
  storedChanges.on("pairing", connect);
  // A GM's tab that cannot reach Foundry must not keep the lease. Nor does it ever get the updates that it misses
  // meanwhile, so it would report old rounds as new ones: it connects again only after loading the world anew.
  game.socket?.on("disconnect", () => {
    if (!game.user.isGM) return;
    wasCutOff = true;
    disconnect();
  });
  game.socket?.on("connect", () => wasCutOff && credentials() && foundry.utils.debouncedReload());
  connect();
}

function disconnect() {
  bridge.connection?.close();
  bridge.connection = null;
  keyInUse = undefined;
  bridge.changed();
}

function connect() {
  const mine = standstill() ? null : credentials();
  const wanted = mine ? `${mine.address} ${mine.key}` : undefined;
  if (wanted === keyInUse) return bridge.changed();
  disconnect();
  if (!mine) return;
  if (wasCutOff) return void (game.socket?.connected && foundry.utils.debouncedReload());
  keyInUse = wanted;
  const pairing = load("pairing");
  if (game.user.isGM && pairing && !pairing.world) save("pairing", { ...pairing, world: game.world.id }).catch(report);
  const connection = new Connection({ address: mine.address, key: mine.key, writer: game.user.isGM });
  let gapAt = -1;
  connection.on("welcome", ({ gap, seq }) => (gapAt = gap ? seq : -1));
  connection.on("lease", (held) => bridge.emit("lease", held, gapAt === connection.table?.seq));
  connection.on("write", (event) => bridge.writer?.take(event));
  connection.on("event", (event) => bridge.emit("event", event));
  connection.on("status", bridge.changed);
  connection.on("change", bridge.changed);
  bridge.connection = connection.open();
}
