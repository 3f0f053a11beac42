// Everything that the module keeps in Foundry's settings. docs/foundry.md describes the formats.

import { VERSION } from "../../kit/client/frames.js";
import { Emitter } from "../../kit/client/index.js";
import { compareReleases } from "../../kit/client/version.js";
import { ID } from "./constants.js";

/** @import {Prompt, TableSettings, View} from "../../kit/client/frames.js" */
/** @import {Catalog} from "../../kit/ui/types.js" */

export const FORMAT = 1;
const CATALOG_FORMAT = 2;

/**
 * The table that the world has adopted. `era` is the stored name of `historyId()`, and `characters` are those that came
 * from this world. No event up to `since` is written.
 * @typedef {{table: string, epoch: string, era: string, since: number, characters: string[]}} Ledger
 */

/**
 * The table as the service shows it to a player who owns nothing, for browsers without a connection of their own.
 * @typedef {object} Mirror
 * @property {string} ruleset
 * @property {TableSettings} settings
 * @property {Record<string, Prompt>} prompts
 * @property {Record<string, View>} [characters]
 * @property {Record<string, any>} items
 * @property {{time: number | null, combats: Record<string, {round: number}>}} clocks
 */

/** @typedef {{id: string, kind: "time" | "history", names: string[], isBehind?: boolean}} Question */
/** @typedef {{address: string, key: string, table: string, role?: "gm" | "player"}} Credentials */

/**
 * A combat that the service had not heard of, as 0.1.0 noted it.
 * @typedef {{era: string, round: number, rosters: Record<number, string[]>, began?: number, ended?: number}} NotedCombat
 */

/**
 * @typedef {object} Stored
 * @property {{table: string, address: string, mark: string, world?: string, original?: string}} pairing `mark` is new with
 *   each pairing, to wake other tabs; `world` is the id of the world that paired; `original` is the table that this
 *   one was copied from for it
 * @property {Catalog} catalog
 * @property {Ledger} ledger
 * @property {Mirror} mirror
 * @property {number} written the last event that this world shows
 * @property {string} writer
 * @property {Question} question
 * @property {{id: string, yes: boolean}} decision
 * @property {Record<string, Credentials>} credentials by world and user
 * @property {Record<string, Record<string, NotedCombat>>} trails by world and combat; only ever read and cleared
 */

/** @type {Record<keyof Stored, "world" | "client">} */
const SCOPES = {
  pairing: "world",
  catalog: "world",
  ledger: "world",
  mirror: "world",
  written: "world",
  writer: "world",
  question: "world",
  decision: "world",
  credentials: "client",
  trails: "client",
};
const NAMES = /** @type {(keyof Stored)[]} */ (Object.keys(SCOPES));

/** @type {Emitter<Record<keyof Stored | "bars", []>>} */
export const storedChanges = new Emitter();

/** @typedef {{format?: number, value?: any}} Envelope */

/** Foundry may parse a setting at each read, and every word on show reads this large one. @type {Envelope | null} */
let catalog = null;
storedChanges.on("catalog", () => (catalog = null));

export function registerSettings() {
  for (const name of NAMES) {
    const onChange = () => storedChanges.emit(name);
    game.settings.register(ID, name, { scope: SCOPES[name], config: false, type: Object, default: {}, onChange });
  }
  const defaults = { bar1: game.system.primaryTokenAttribute, bar2: game.system.secondaryTokenAttribute };
  for (const name of /** @type {const} */ (["bar1", "bar2"])) {
    game.settings.register(ID, name, {
      name: `AMYRITH_BRIDGE.foundry.settings.${name}`,
      hint: "AMYRITH_BRIDGE.foundry.settings.barHint",
      scope: "world",
      config: !isCompanionSystem(),
      type: String,
      default: defaults[name] ?? "",
      onChange: () => storedChanges.emit("bars"),
    });
  }
}

/** A system whose manifest says so leaves its actors, their sheet and its statuses to this module. */
export function isCompanionSystem() {
  return foundry.utils.getProperty(game.system.flags ?? {}, `${ID}.companion`) === true;
}

/** The paths in `actor.system` of a token's first and second bar; empty for none. */
export function barPaths() {
  const paths = [game.settings.get(ID, "bar1"), game.settings.get(ID, "bar2")];
  return paths.map((path) => path.trim().replace(/^system\.|\.value$/g, ""));
}

/** @param {keyof Stored} name @returns {Envelope} */
const envelope = (name) =>
  name === "catalog" ? (catalog ??= game.settings.get(ID, name)) : game.settings.get(ID, name);

/** Why the module must change nothing in this world, if so. */
export function standstill() {
  if (NAMES.some((name) => (envelope(name).format ?? 0) > FORMAT)) return "newer";
  if (isCompanionSystem() && compareReleases(game.system.version, VERSION)) return "other_system";
  return isCopiedWorld() ? "copied" : null;
}

/**
 * @template {keyof Stored} Name
 * @param {Name} name
 * @returns {Stored[Name] | null}
 */
export function load(name) {
  const { format, value } = envelope(name);
  // The catalog is only a copy, so that of another release counts as none until the writer has fetched it anew.
  return format === FORMAT && (name !== "catalog" || value?.format === CATALOG_FORMAT) ? value : null;
}

/**
 * @template {keyof Stored} Name
 * @param {Name} name
 * @param {Stored[Name] | null} value
 */
export async function save(name, value) {
  if (same(load(name), value) || (envelope(name).format ?? 0) > FORMAT) return;
  await game.settings.set(ID, /** @type {keyof Stored} */ (name), { format: FORMAT, value });
}

/** Whether this world is a copy of the one that paired, and so must not play at that one's table. */
export function isCopiedWorld() {
  const pairing = load("pairing");
  // 0.1.0 did not note the world, but this browser's keys do.
  const slots = Object.entries(load("credentials") ?? {}).filter(([, { table }]) => table === pairing?.table);
  const worlds = pairing?.world ? [pairing.world] : slots.map(([slot]) => slot.split("/")[0]);
  return worlds.length > 0 && !worlds.includes(game.world.id);
}

/** Changes whenever event numbers lose their meaning: with another table, or after one has lost history. */
export const historyId = () => load("ledger")?.era;

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
