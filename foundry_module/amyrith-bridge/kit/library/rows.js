// An entry in the library's list, with what can be done with it.

import { commandOf, mayAct, maySend, viewOf } from "../ui/catalog.js";
import { cellText, isForSale } from "../ui/cells.js";
import { runClick } from "../ui/clicks.js";
import { numberControl } from "../ui/controls/number.js";
import { button, el } from "../ui/dom.js";
import { draggableEntry } from "../ui/drops.js";
import { menuButton } from "../ui/menu.js";
import { read } from "../ui/paths.js";
import { categoryOf } from "./categories.js";
import { entryEditor } from "./editor.js";
import { words } from "../ui/words.js";

/** @import { Requests } from "../ui/request.js" */
/** @import { Args, Click, Host } from "../ui/types.js" */
/** @import { Category, Found, LibraryHost } from "./categories.js" */
/** @typedef {{host: LibraryHost, requests: Requests, tell: (text: string) => void}} Setting */

const MOST_SPAWNED = 100;

/**
 * Who gets an entry with one click.
 * @param {LibraryHost} host
 */
export function receiver(host) {
  const id = host.actor?.();
  return id !== undefined && mayAct(host, id) ? { id, name: host.label?.(id) ?? viewOf(host, id)?.name } : null;
}

/** @type {(host: Host, category: Category, entry: Args) => string} */
export function summaryOf(host, { cells }, entry) {
  const parts = cells
    .filter((cell) => cell.path !== "notes")
    .map((cell) => {
      const text = cellText(host, cell, entry);
      if (!text || cell.text || cell.choices) return text;
      return read(entry, cell.path) === true ? cell.label : `${cell.label}\u00a0${text}`.trim();
    });
  return parts.filter(Boolean).join(" · ");
}

/** @type {(setting: Setting, category: Category, entry: Args) => HTMLElement[]} */
function mainActions({ host, requests, tell }, category, entry) {
  const { name } = entry;
  const t = words(host);
  /** @type {(label: string, attempt: import("../ui/request.js").Attempt, key?: number) => HTMLElement} */
  const action = (label, attempt, key = 0) =>
    button(label, () => requests.run(name, attempt), {
      class: "am-button am-small",
      "aria-label": `${name}: ${label}`,
      "data-key": `${category.id}:${name}:${key}`,
    });
  const to = receiver(host);
  /** @type {(click: Click, signal: AbortSignal, changes: Args) => Promise<unknown>} */
  const run = (click, signal, changes) =>
    runClick(host, click, { category: category.id, name, to: to?.id }, { title: name, signal, changes });

  if (category.spawn) {
    const field = { name: "count", label: t("library.howMany", { name }), min: 1, max: MOST_SPAWNED, required: true };
    const count = numberControl({ ...field, type: "number" }, 1, /** @type {any} */ ({ host }));
    const input = /** @type {HTMLInputElement} */ (count.element.querySelector("input"));
    input.ariaLabel = field.label;
    const spawn = action(t(host.spawn ? "library.ontoMap" : "library.intoPlay"), async (signal) => {
      if (!input.reportValidity()) return;
      const args = { creature: name, count: count.value() };
      await (host.spawn ? host.spawn(name, args.count) : host.send("character.spawn", args, { signal }));
      tell(t("library.spawned", { name, count: args.count }));
    });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("keydown", (event) => event.key === "Enter" && spawn.click());
    return [count.element, spawn];
  }
  if (category.actions) {
    /** @type {(click: Click, signal: AbortSignal, changes: Args) => Promise<unknown>} */
    const runOrPlace = async (click, signal, changes) => {
      if (click.command !== host.catalog.encounters?.place) return run(click, signal, changes);
      await (host.placeEncounter?.({ encounter: name }) ?? run(click, signal, changes));
      tell(t("library.placed", { name }));
    };
    return category.actions.map(({ label, click }, key) => action(label, runOrPlace.bind(null, click), key));
  }
  const { take, buy } = host.catalog;
  if (buy && isForSale(host, entry)) return [action(buy.label, (signal, changes) => run(buy.click, signal, changes))];
  if (category.carried && take) {
    const give = action(to ? t("library.giveTo", to) : t("library.giveToSomeone"), async (signal, changes) => {
      await run(take, signal, changes);
      if (to) tell(t("library.given", { name: to.name, entry: name }));
    });
    return [give];
  }
  const { use } = category;
  if (!use || !maySend(host, use.command)) return [];
  return [
    action(category.use_label ?? commandOf(host.catalog, use.command).label, (signal, changes) =>
      run(use, signal, changes),
    ),
  ];
}

/** @type {(setting: Setting, found: Found) => HTMLElement} */
function gmMenu({ host, requests }, { category, entry }) {
  const t = words(host);
  const { name } = entry;
  const edit = (/** @type {{entry?: Args, start?: Args}} */ options) =>
    host.open(name, (close) => entryEditor(host, { category, close, ...options }));
  const title = t("library.entryMenu", { name });
  const remove = () => requests.run(name, (signal) => host.send("library.remove", { category, name }, { signal }));
  const items = () => [
    button(t("library.editEntry"), () => edit({ entry })),
    button(t("library.copyEntry"), () => edit({ start: { ...entry, name: t("library.copyName", { name }) } })),
    button(t("library.removeEntry"), remove),
  ];
  return menuButton("⋯", items, { class: "am-sign", "aria-label": title, title, "data-key": `${category}:${title}` });
}

/**
 * @param {Setting} setting
 * @param {Found} found
 * @param {boolean} isMixed The list has several categories.
 */
export function entryRow(setting, found, isMixed) {
  const { host } = setting;
  const { entry } = found;
  const category = categoryOf(host, found.category);
  const element = el(
    "div",
    { class: "am-library-entry", role: "listitem", "data-name": entry.name },
    el(
      "div",
      {},
      el("strong", {}, entry.name),
      isMixed && [" ", el("span", { class: "am-tag am-kind" }, category.label)],
      entry.secret && [" ", el("span", { class: "am-tag" }, words(host)("sheet.secret"))],
      el("p", {}, summaryOf(host, category, { ...entry, derived: found.derived })),
      entry.notes && el("p", { class: "am-hint am-notes", title: entry.notes }, entry.notes),
    ),
    el("div", { class: "am-row-actions" }, mainActions(setting, category, entry), host.isGM && gmMenu(setting, found)),
  );
  if (category.carried || category.spawn || category.id === host.catalog.encounters?.category)
    draggableEntry(element, { category: category.id, name: entry.name });
  return element;
}
