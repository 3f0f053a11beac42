// Lists and maps: rows that can be added and removed.

import { button, el, fill, signButton } from "../dom.js";
import { own } from "../paths.js";
import { words } from "../words.js";
import { entryControl, presetMenu } from "./compound.js";
import { changed, focusFirst } from "./control.js";

/** @import { Answer, Field } from "../types.js" */
/** @import { Control, Place, Row } from "./control.js" */

/**
 * @param {Field} field
 * @param {any[]} start
 * @param {Place} place
 * @param {(start: any, remove: HTMLElement) => Row} makeRow
 */
function rowsControl(field, start, place, makeRow) {
  const t = words(place.host);
  /** @type {Set<Row>} */
  const rows = new Set();
  place.lists.set(`sheet.${place.path}`, rows);
  const list = el("div", { class: "am-entries" });
  const removed = el("span", { class: "am-hint", role: "status" });
  const insert = (/** @type {Row} */ row) => {
    rows.add(row);
    list.append(row.element);
    changed(list);
    return row;
  };
  const remove = (/** @type {Row} */ row) => {
    const name = row.name();
    const restore = () => {
      fill(removed);
      insert(row);
    };
    fill(removed, name ? [t("editor.removed", { name }), button(t("common.undo"), restore, { class: "am-link" })] : []);
    rows.delete(row);
    row.element.remove();
    adder.focus();
    changed(list);
  };
  const add = (/** @type {any} */ value) => {
    const row = makeRow(
      value,
      signButton("×", t("common.remove"), () => remove(row)),
    );
    return insert(row);
  };
  const adder = button(`+ ${t("common.add")}`, () => focusFirst(add(undefined).element), {
    "aria-label": `${field.label}: ${t("common.add")}`,
  });
  list.addEventListener("keydown", (event) => nextOnEnter(event, list, adder));
  for (const row of start.map(add)) if (place.isStored) row.was = row.name();
  const menu = field.presets && presetMenu(field.presets, t("editor.addExample"), add);
  const offerLibrary = (/** @type {Answer} */ { result: { entries } }) =>
    entries.length && adder.after(presetMenu(entries, t("editor.addFromLibrary"), add));
  // Without the service, the entry can still be typed.
  if (field.library) place.listed(field.library).then(offerLibrary, () => {});
  return {
    element: el("div", { class: "am-stack" }, list, el("div", { class: "am-row" }, adder, menu, removed)),
    value: () => [...rows].map((row) => row.value()).filter((value) => value !== undefined),
    refresh: () => rows.forEach((row) => row.refresh?.()),
  };
}

/**
 * Within rows, Enter moves on as in a spreadsheet, and does not send the form.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} list
 * @param {HTMLElement} adder
 */
function nextOnEnter(event, list, adder) {
  const from = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Enter" || event.defaultPrevented || !from.matches("input, select")) return;
  event.preventDefault();
  const inputs = [...list.querySelectorAll("input, select, textarea")].filter((input) => input.checkVisibility());
  /** @type {HTMLElement & Partial<HTMLInputElement>} */
  const next = /** @type {HTMLElement} */ (inputs[inputs.indexOf(from) + 1] ?? adder);
  next.focus();
  next.select?.();
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function listControl(field, start, place) {
  const item = /** @type {Field} */ (field.item);
  const first = start?.length ? start : Array(field.required ? (field.min ?? 0) : 0).fill(undefined);
  return rowsControl(field, first, place, (value, remove) => {
    const control = entryControl(item, value, place);
    if (item.type !== "object") {
      const name = () => (item.type === "text" ? control.value() : undefined);
      return { ...control, name, element: el("div", { class: "am-entry" }, control.element, remove) };
    }
    if (!item.fields?.some((member) => ["name", "character"].includes(member.name))) {
      // Nothing would tell closed rows apart.
      control.element.classList.add("am-nameless");
      return { ...control, name: () => undefined, element: el("div", { class: "am-entry" }, control.element, remove) };
    }
    const summary = el("summary");
    const name = () => {
      const entered = control.value();
      return entered.name ?? place.host.state().characters[entered.character]?.name;
    };
    const refresh = () => {
      control.refresh?.();
      summary.textContent = name() ?? words(place.host)("editor.newEntry");
    };
    const details = el("details", { class: "am-more", open: value?.name === undefined }, summary, control.element);
    const hasId = item.fields.some((member) => member.name === "id");
    /** @type {Row} */
    const row = {
      ...control,
      name,
      refresh,
      // The service takes a former name for the id.
      value: () => ({ ...(hasId && row.was && row.was !== name() && { id: row.was }), ...control.value() }),
      element: el("div", { class: "am-entry" }, details, remove),
    };
    return row;
  });
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function mapControl(field, start, place) {
  const t = words(place.host);
  const [keyField, item] = /** @type {[Field, Field]} */ ([field.key, field.item]);
  const list = rowsControl(field, Object.entries(start ?? {}), place, ([name, amount] = [], remove) => {
    const key = entryControl(keyField, name, place);
    const fresh = item.type === "number" ? Math.max(item.min ?? 1, 1) : undefined;
    const value = entryControl({ ...item, label: t("form.value", { name: field.label }) }, amount ?? fresh, place);
    const element = el("div", { class: "am-entry" }, key.element, value.element, remove);
    const refresh = () => {
      [key, value].forEach((control) => control.refresh?.());
      const twins = list.value().filter(([other]) => other === key.value());
      /** @type {HTMLInputElement | null} */ (element.querySelector("input:not(.am-number)"))?.setCustomValidity(
        twins.length > 1 ? t("form.twice") : "",
      );
    };
    const pair = () => (key.value() === undefined ? undefined : [key.value(), value.value()]);
    return { element, refresh, name: key.value, value: pair };
  });
  return { ...list, value: () => Object.fromEntries(list.value()) };
}

/** The ids of a map's keys. Those of a renamed one go with it. @type {(field: Field, start: any, place: Place) => Control} */
export function idsControl(field, start, place) {
  const value = () => {
    const ids = [...(place.lists.get(`sheet.${field.ids_of}`) ?? [])].flatMap(({ name, was }) => {
      const id = was && (own(start, was) ?? was);
      return id && name() && id !== name() ? [[name(), id]] : [];
    });
    return Object.fromEntries(ids);
  };
  return { element: el("span", { hidden: true }), value };
}
