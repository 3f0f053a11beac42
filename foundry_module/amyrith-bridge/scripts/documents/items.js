// Items, which in the companion system stand for the library's entries.

import { LARGEST_FRAME } from "../../kit/client/frames.js";
import { stableId } from "../../kit/client/index.js";
import { readFlag } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { FORMAT, load } from "../helpers/settings.js";

/** @import {Args} from "../../kit/ui/types.js" */

/**
 * An Item's `entry` flag. It holds the whole entry, so that the Item can travel to another world in a compendium.
 * @typedef {{format: number, ruleset: string, history: string, category: string, entry: Args}} EntryCopy
 */

export const ITEM_TYPE = "entry";

export const categories = () => load("catalog")?.library ?? [];

/** @param {string} id */
export const categoryOf = (id) => categories().find((category) => category.id === id);

/** @param {string} category @param {string} name */
export const itemIdOf = (category, name) => stableId(`library ${category} ${name}`);

/** What an Item stands for, if this table's rules can use it. @param {object} item @returns {EntryCopy | null} */
export function entryOf(item) {
  const copy = readFlag(item, "entry");
  const fits = copy?.format === FORMAT && copy.ruleset === load("mirror")?.ruleset && categoryOf(copy.category);
  return fits && typeof copy.entry?.name === "string" ? copy : null;
}

/** Whether the writer keeps this Item like its entry, unlike one in a compendium. @param {Item} item */
export function isMirrored(item) {
  const copy = entryOf(item);
  return Boolean(copy && !item.pack && !item.parent && item.id === itemIdOf(copy.category, copy.entry.name));
}

/**
 * The arguments of the catalog's `take` for an Item. Null, with a word to the user, if no sheet takes it.
 * @param {Item} item
 * @returns {Args | null}
 */
export function takeArgs(item) {
  const copy = entryOf(item);
  if (!copy || !categoryOf(copy.category)?.carried) {
    notify(
      "warn",
      copy ? t("foundry.items.notCarried", { name: item.name }) : t("foundry.items.unfit", { name: item.name }),
    );
    return null;
  }
  const { category, entry } = copy;
  // Only the GM may bring in what the library does not have.
  return { category, name: entry.name, ...(item.pack && game.user.isGM && { entry }) };
}

/** The same for Foundry's drag data. @param {Args} data */
export async function droppedArgs({ type, uuid }) {
  const item = type === "Item" ? await fromUuid(uuid) : null;
  return item && takeArgs(/** @type {Item} */ (item));
}

/**
 * In portions that each fit into one request.
 * @template T
 * @param {T[]} entries
 */
export function portions(entries) {
  /** @type {T[][]} */
  const found = [];
  let room = 0;
  for (const entry of entries) {
    const size = new TextEncoder().encode(JSON.stringify(entry)).length;
    if (size > room) {
      found.push([]);
      room = LARGEST_FRAME / 2;
    }
    found.at(-1)?.push(entry);
    room -= size;
  }
  return found;
}
