// The library is the service's. Whatever would make, change or delete one of its Items becomes a request instead.

import { runClick } from "../../kit/ui/clicks.js";
import { button, el } from "../../kit/ui/dom.js";
import { dragData } from "../../kit/ui/drops.js";
import { host } from "../applications/host.js";
import {
  addToLibrary,
  openNewEntry,
  registerItemSheet,
  saveToLibrary,
  withSecretParts,
} from "../applications/item-sheet.js";
import { libraryTitle, openLibrary } from "../applications/library.js";
import { placeEncounter, spawn } from "../applications/spawn.js";
import { ITEM_TYPE, categoryOf, entryOf, isMirrored, takeArgs } from "../documents/items.js";
import { ID } from "../helpers/constants.js";
import { isByWriter, isSample, readFlag } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { notify, report } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { historyId, isCompanionSystem, load } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { mirrorLibrary } from "../writer/items.js";

/** @import {Args} from "../../kit/ui/types.js" */

/** A compendium's "Import All" makes many at once, which become one request. @type {{category: string, entry: Args}[]} */
const arriving = [];

/**
 * @param {Item} item that is about to be made
 * @param {object} options
 * @returns {boolean} whether Foundry may go on
 */
function divertCreation(item, options) {
  if (isByWriter(options) || item.pack || String(item.type) !== ITEM_TYPE || isSample(item)) return true;
  const copy = entryOf(item);
  if (item.parent) giveTo(item.parent, item);
  else if (copy && copy.history === historyId() && copy.entry.name !== item.name)
    duplicate(copy, item.name).catch(report);
  else if (copy) {
    const isFirst = arriving.push({ category: copy.category, entry: { ...copy.entry, name: item.name } }) === 1;
    if (isFirst) setTimeout(() => addToLibrary(arriving.splice(0)).catch(report));
  } else if (readFlag(item, "entry")) notify("warn", t("foundry.items.unfit", { name: item.name }));
  else Promise.resolve(item.name).then(openNewEntry).catch(report);
  return false;
}

/** @param {{category: string, entry: Args}} copy @param {string} name */
async function duplicate(copy, name) {
  const { category, entry } = await withSecretParts(copy);
  await addToLibrary([{ category, entry: { ...entry, name } }]);
}

/** Foundry's sheet embeds what is dropped beside the widget, on the window's edge. @param {Actor} actor @param {Item} item */
function giveTo(actor, item) {
  const [click, changes] = [load("catalog")?.take, takeArgs(item)];
  if (click && changes)
    runClick(host, click, { to: actor.uuid }, { character: actor.uuid, title: item.name, changes }).catch(report);
}

/**
 * @param {Item} item that is about to be deleted
 * @param {object} options
 */
function divertDeletion(item, options) {
  const copy = !isByWriter(options) && isMirrored(item) && entryOf(item);
  if (copy) host.send("library.remove", { category: copy.category, name: copy.entry.name }).catch(report);
  return !copy;
}

/** An import over an Item, or a folder's deletion, asks no hook first. @param {Item} item @param {object} options */
function putRight(item, options) {
  if (bridge.writer && !item.pack && !isByWriter(options)) mirrorLibrary(bridge.writer, []).catch(() => {});
}

/** @param {HTMLElement} directory */
function extendDirectory(directory) {
  if (!directory.querySelector(`.${ID}-library`)) {
    const label = [el("i", { class: "fa-solid fa-book" }), libraryTitle()];
    directory.querySelector(".header-actions")?.append(button(label, guarded(openLibrary), { class: `${ID}-library` }));
  }
  // The same listener is added only once, however often the directory is drawn.
  if (game.user.isGM) directory.addEventListener("drop", saveDropped);
}

/** What is dragged from a sheet to the Items goes into the library. @param {DragEvent} event */
function saveDropped(event) {
  const { character, category, name } = dragData(event) ?? {};
  if (character && categoryOf(category)) saveToLibrary({ character, category, name }).catch(report);
}

/** V14's dialog throws when a hook stops the Item that it makes, so the library asks for the name itself. */
function replaceCreateDialog() {
  const Base = /** @type {typeof Item} */ (CONFIG.Item.documentClass);
  class LibraryItem extends Base {
    /** @override @type {typeof Item.createDialog} */
    static async createDialog(data, options, ...rest) {
      if (options?.pack) return super.createDialog(data, options, ...rest);
      const input = el("input", { type: "text", name: "name", required: true, autofocus: true });
      const content = el("label", { class: "form-group" }, t("foundry.items.name"), input).outerHTML;
      const entered = await foundry.applications.api.DialogV2.input({
        window: { title: t("foundry.items.new") },
        content,
      });
      const name = String(Object(entered).name ?? "").trim();
      if (name) await openNewEntry(name).catch(report);
      return null;
    }
  }
  CONFIG.Item.documentClass = /** @type {typeof Item} */ (LibraryItem);
}

export function registerItems() {
  Hooks.on("dropCanvasData", (_canvas, data) => {
    const { category, name, x, y } = /** @type {Args} */ (data);
    const isEncounter = Boolean(category) && category === load("catalog")?.encounters?.category;
    if (!game.user.isGM || !(isEncounter || categoryOf(category)?.spawn)) return true;
    (isEncounter ? placeEncounter({ encounter: name }, { x, y }) : spawn(name, 1, { x, y })).catch(report);
    return false;
  });
  if (!isCompanionSystem()) return;
  registerItemSheet();
  replaceCreateDialog();
  Hooks.on("preCreateItem", (item, _data, options) => divertCreation(item, options));
  Hooks.on("preDeleteItem", divertDeletion);
  Hooks.on("updateItem", (item, _changed, options) => putRight(item, options));
  Hooks.on("deleteItem", putRight);
  Hooks.on("renderItemDirectory", (_directory, element) => extendDirectory(element));
}
