// An Item's sheet, which is its entry's form, and the ways from Items into the library.

import { Refused } from "../../kit/client/index.js";
import { entryEditor } from "../../kit/library/editor.js";
import { summaryOf } from "../../kit/library/rows.js";
import { button, el } from "../../kit/ui/dom.js";
import { ITEM_TYPE, categories, categoryOf, entryOf, isMirrored, portions } from "../documents/items.js";
import { ID } from "../helpers/constants.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { load, same } from "../helpers/settings.js";
import { openConnection } from "./connection.js";
import { host } from "./host.js";
import { Mount, plainWidget } from "./window.js";

/** @import {Found} from "../../kit/library/categories.js" */
/** @import {Args} from "../../kit/ui/types.js" */

const NAMES_SHOWN = 8;

/** @param {Item} item */
function entryView(item) {
  const copy = entryOf(item);
  const category = copy && categoryOf(copy.category);
  if (!copy || !category) return plainWidget(el("p", {}, t("foundry.items.unfit", { name: item.name })));
  return plainWidget(
    el("h2", {}, copy.entry.name, " ", el("span", { class: "am-tag" }, category.label)),
    el("p", {}, summaryOf(host, category, copy.entry)),
    copy.entry.notes && el("p", { style: "white-space: pre-wrap" }, copy.entry.notes),
    game.user.isGM &&
      button(
        t("foundry.items.add"),
        guarded(() => addToLibrary([copy])),
      ),
  );
}

/**
 * The library's entry for which an Item stands. Without the service, the Item's own copy must do.
 * @param {Found} found
 * @returns {Promise<Found>}
 */
export async function withSecretParts({ category, entry }) {
  const answer = await host.send("library.list", { category }).catch(() => null);
  return {
    category,
    entry: answer?.result.entries.find((/** @type {Args} */ { name }) => name === entry.name) ?? entry,
  };
}

class EntrySheet extends foundry.applications.sheets.ItemSheetV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: `${ID}-{id}`,
    classes: [ID],
    position: { width: 480 },
    window: { resizable: true },
    // The widget sends its edits to the service.
    form: { handler: async () => {}, submitOnChange: false, closeOnSubmit: false },
  };

  #mount = new Mount();

  /**
   * The form grows, and only a window with a height scrolls. A reader's few lines need none.
   * @override
   * @param {any} options
   */
  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (options.isFirstRender && this.#isEditor)
      options.position = { ...options.position, height: Math.min(660, innerHeight - 80) };
  }

  get #isEditor() {
    return game.user.isGM && isMirrored(this.document);
  }

  /** Foundry would switch the widget's buttons off in a locked compendium. @override */
  _toggleDisabled() {}

  /** @override */
  async _renderHTML() {
    const item = this.document;
    const copy = entryOf(item);
    if (!copy || !this.#isEditor) return this.#mount.show(() => entryView(item), JSON.stringify(copy));
    const { category, entry } = await withSecretParts(copy);
    return this.#mount.show(() => entryEditor(host, { category, entry, close: () => void this.close() }));
  }

  /** @override @param {HTMLElement} _result @param {HTMLElement} content */
  _replaceHTML(_result, content) {
    this.#mount.placeIn(content);
  }

  /** @override @param {any} options */
  _onClose(options) {
    super._onClose(options);
    this.#mount.clear();
  }
}

export function registerItemSheet() {
  const options = { label: "AMYRITH_BRIDGE.foundry.items.sheet", types: [ITEM_TYPE], makeDefault: true };
  foundry.applications.apps.DocumentSheetConfig.registerSheet(CONFIG.Item.documentClass, ID, EntrySheet, options);
}

/** Foundry's "Create Item" has asked only for a name. @param {string} name */
export async function openNewEntry(name) {
  const offered = categories().filter(({ gm }) => !gm);
  if (!offered.length) return load("catalog") ? notify("warn", t("foundry.items.noLibrary")) : openConnection();
  host.open(name, (closeChoice) => {
    const choice = (/** @type {{id: string, label: string}} */ { id, label }) =>
      button(label, () => {
        closeChoice();
        host.open(`${label}: ${name}`, (close) => entryEditor(host, { category: id, start: { name }, close }));
      });
    const choices = offered.map(choice);
    return plainWidget(
      el("p", {}, t("foundry.items.whichKind", { name })),
      el("div", { class: "am-buttons" }, choices),
    );
  });
}

/** Nothing that the library has in another form is replaced unasked. @param {Found[]} arrivals */
export async function addToLibrary(arrivals) {
  const listed = new Map();
  for (const category of new Set(arrivals.map(({ category }) => category))) {
    const { entries } = (await host.send("library.list", { category })).result;
    for (const entry of entries) listed.set(keyOf({ category, entry }), entry);
  }
  const differing = arrivals.filter((found) => !same(listed.get(keyOf(found)), found.entry));
  const clashing = differing.filter((found) => listed.has(keyOf(found)));
  const mayReplace = clashing.length > 0 && (await confirmReplacing(clashing.map(({ entry }) => entry.name)));
  const taken = differing.filter((found) => mayReplace || !clashing.includes(found));
  if (!differing.length) notify("info", t("foundry.items.known"));
  for (const part of portions(taken)) {
    const args = /** @type {Record<string, Args[]>} */ ({});
    for (const { category, entry } of part) (args[category] ??= []).push(entry);
    await host.send("library.import", args);
  }
}

/** The same for something on a sheet. @param {{character: string, category: string, name: string}} thing */
export async function saveToLibrary(thing) {
  try {
    await host.send("library.save", { ...thing, fresh: true });
  } catch (error) {
    if (!(error instanceof Refused && error.code === "conflict")) throw error;
    if (await confirmReplacing([thing.name])) await host.send("library.save", thing);
  }
}

const keyOf = (/** @type {Found} */ { category, entry }) => `${category} ${entry.name.toLowerCase()}`;

/** @param {string[]} names */
function confirmReplacing(names) {
  const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), "…"] : names;
  const text = t("foundry.items.replace", { names: shown.join(", ") });
  return foundry.applications.api.DialogV2.confirm({
    window: { title: t("foundry.items.replaceTitle") },
    content: el("p", {}, text).outerHTML,
  });
}
