// From the service to the sidebar: an Item for each entry of the library that is no secret, in a folder by category.

import { isInterruption, stableId } from "../../kit/client/index.js";
import { ITEM_TYPE, categories, entryOf, isMirrored, itemIdOf, portions } from "../documents/items.js";
import { ID } from "../helpers/constants.js";
import { byWriter, flagData } from "../helpers/flags.js";
import { report } from "../helpers/notifications.js";
import { historyId, isCompanionSystem, same } from "../helpers/settings.js";

/** @import {TableEvent} from "../../kit/client/frames.js" */
/** @import {Category} from "../../kit/library/categories.js" */
/** @import {Args} from "../../kit/ui/types.js" */
/** @import {Writer} from "./writer.js" */

// An import may bring thousands, and Foundry draws nothing while it takes in one message.
const BATCH = 200;
// Every document reaches every browser, so an Item holds what the service would tell a player.
const ANY_PLAYER = "foundry-items";

/** @type {Promise<unknown>} */
let running = Promise.resolve();

/**
 * @param {Writer} writer
 * @param {TableEvent[]} events none, to compare every category
 */
export function mirrorLibrary(writer, events) {
  const all = isCompanionSystem() ? categories().filter(({ gm }) => !gm) : [];
  const touches = (/** @type {Category} */ { id }) =>
    events.some((event) => event.settings || event.library?.includes(id));
  const done = running.then(async () => {
    for (const category of events.length ? all.filter(touches) : all) await mirrorCategory(writer, category);
  });
  // Items that Foundry will not take must not hold up the cards.
  running = done.catch((error) => isInterruption(error) || report(error));
  return done.catch((error) => (isInterruption(error) ? Promise.reject(error) : undefined));
}

/**
 * @param {Writer} writer
 * @param {Category} category
 */
async function mirrorCategory(writer, category) {
  const present = game.items.filter((item) => isMirrored(item) && entryOf(item)?.category === category.id);
  if (!writer.isTableAhead && (await refill(writer, category, present))) return;

  const { ruleset } = writer.table;
  const listed = await list(writer, category, ANY_PLAYER);
  const wanted = new Map(listed.map((entry) => [itemIdOf(category.id, entry.name), entry]));
  const [created, changed] = /** @type {Args[][]} */ ([[], []]);
  for (const [_id, entry] of wanted) {
    const copy = { ruleset, history: historyId(), category: category.id, entry };
    const data = { _id, name: entry.name, ...flagData("entry", copy) };
    const item = game.items.get(_id);
    const { format: _format, ...stored } = (item && entryOf(item)) ?? {};
    if (!item) created.push(data);
    else if (item.name !== entry.name || !same(stored, copy)) changed.push(data);
  }

  const Items = /** @type {any} */ (getDocumentClass("Item"));
  const folder = await folderFor(writer, category, created.length > 0);
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const look = { type: ITEM_TYPE, folder, ownership, ...(category.icon && { img: `modules/${ID}/${category.icon}` }) };
  const obsolete = present.map(({ id }) => id).filter((id) => !wanted.has(id));
  await inBatches(writer, obsolete, (ids) => Items.deleteDocuments(ids, byWriter()));
  await inBatches(writer, changed, (batch) => Items.updateDocuments(batch, byWriter()));
  await inBatches(
    writer,
    created.map((data) => ({ ...data, ...look })),
    (batch) => Items.createDocuments(batch, { ...byWriter(), keepId: true }),
  );
}

/**
 * @param {Writer} writer
 * @param {Category} category
 * @param {string} [as] the player for whom it is listed
 * @returns {Promise<Args[]>}
 */
async function list(writer, category, as) {
  return (await writer.connection.query("library.list", { category: category.id }, { as })).result.entries;
}

/**
 * A table that is new, or has lost history, gets what it lacks from the Items, which may be the last copy.
 * @param {Writer} writer
 * @param {Category} category
 * @param {Item[]} present
 * @returns {Promise<boolean>} whether it got any; that event leads here again
 */
async function refill(writer, category, present) {
  const copies = present.flatMap((item) => entryOf(item) ?? []).filter(({ history }) => history !== historyId());
  const names = new Set((copies.length ? await list(writer, category) : []).map(({ name }) => name.toLowerCase()));
  const entries = copies.map(({ entry }) => entry).filter(({ name }) => !names.has(name.toLowerCase()));
  for (const part of portions(entries)) await writer.tell("library.put", { category: category.id, entries: part });
  return entries.length > 0;
}

/**
 * @param {Writer} writer
 * @param {Category} category
 * @param {boolean} isNeeded
 */
async function folderFor(writer, { id, plural }, isNeeded) {
  const _id = stableId(`library ${id}`);
  if (isNeeded && !game.folders.has(_id)) {
    writer.checkLease();
    await getDocumentClass("Folder").create({ _id, name: plural, type: "Item" }, { keepId: true });
  }
  return _id;
}

/**
 * @template T
 * @param {Writer} writer
 * @param {T[]} all
 * @param {(batch: T[]) => Promise<unknown>} write
 */
async function inBatches(writer, all, write) {
  for (let start = 0; start < all.length; start += BATCH) {
    writer.checkLease();
    await write(all.slice(start, start + BATCH));
  }
}
