// Controls that choose: from fixed values, from a character's sheet, or among the characters.

import { itemsOf, templateTest, viewOf } from "../catalog.js";
import { bound, isForSale } from "../cells.js";
import { button, el, fill, redrawer } from "../dom.js";
import { isInParty, offeredCharacters } from "../party.js";
import { entries, read, readRows } from "../paths.js";
import { words } from "../words.js";
import { changed } from "./control.js";
import { habitOf, keepHabit } from "./habits.js";

/** @import { Field } from "../types.js" */
/** @import { Control, Place, Row } from "./control.js" */
/** @typedef {{value: any, label: string, rank?: unknown}} Option */

const OTHER = "other";

/**
 * Where a field that must be filled starts: at the last choice, else at a sheet's best entry. -1 makes the user choose.
 * @param {Field} field
 * @param {Option[]} options
 * @param {unknown} habit
 */
function likeliest(field, options, habit) {
  const last = options.findIndex((option) => option.value === habit);
  if (last >= 0 || !options.length) return last;
  if (!field.source) return options.length === 1 ? 0 : -1;
  const ranks = options.map(({ rank }) => (typeof rank === "number" ? rank : 0));
  return ranks.indexOf(Math.max(...ranks));
}

/**
 * @param {Field} field
 * @param {Place} place
 * @returns {Option[]}
 */
function optionsOf(field, place) {
  const { host } = place;
  if (field.type === "character" || field.type === "characters") {
    const among = field.among ? (place.values()[field.among] ?? []) : undefined;
    const ids = offeredCharacters(host, field, { isOwn: place.path === place.actor, among });
    return ids.map((id) => ({ value: id, label: host.label?.(id) ?? viewOf(host, id)?.name }));
  }
  const view = place.view(field.of);
  const detailed = (/** @type {string} */ label, /** @type {unknown} */ detail) =>
    detail == null ? label : `${label} (${detail})`;
  const { source } = field;
  if (!source) {
    return (field.choices ?? []).map(({ value, label, detail }) => ({
      value,
      label: detailed(label, detail && read(view, detail)),
    }));
  }
  const found = entries(source.item ? itemsOf(host, source.item) : readRows(view, source.path ?? "", place.values()));
  const listed = found
    .filter((entry) => Object.entries(source.where ?? {}).every(([path, value]) => read(entry, path) === value))
    .map((entry) => ({
      value: entry.key,
      label: detailed(String(entry.name ?? entry.key), source.detail && read(entry, source.detail)),
      rank: entry.value,
    }));
  return [...listed, ...(source.also ?? [])];
}

/**
 * For several characters: what any of them has, without the details that only one has.
 * @type {(field: Field, place: Place) => Option[]}
 */
function groupOptions(field, place) {
  const views = place.views?.(field.of) ?? [];
  if (views.length < 2 || field.type !== "choice") return optionsOf(field, place);
  if (!field.source) return optionsOf(field, { ...place, view: () => undefined });
  const plain = { ...field, source: { ...field.source, detail: undefined } };
  const options = views.flatMap((view) => optionsOf(plain, { ...place, view: () => view }));
  return [...new Map(options.map((option) => [option.value, option])).values()];
}

/**
 * No list offers a template, but a form that is opened for one must not turn to another character.
 * @type {(field: Field, start: any, place: Place, options: Option[]) => Option[]}
 */
function withTemplates({ type }, start, { host }, options) {
  const ids = type === "character" || type === "characters" ? [start ?? []].flat() : [];
  // The host's page has forms, and no table.
  const templates = ids.length ? ids.filter(templateTest(host)) : [];
  return [...templates.map((id) => ({ value: id, label: viewOf(host, id)?.name })), ...options];
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function choiceControl(field, start, place) {
  const t = words(place.host);
  const select = el("select", { required: field.required });
  const typed = el("input", {
    type: "text",
    maxlength: 200,
    "aria-label": t("form.otherName", { name: field.label }),
    hidden: true,
  });
  /** @type {Option[]} */
  let options = [];
  // Kept apart from the element, so that a choice outlasts a moment in which its list lacks it.
  let wanted = start;
  const remembered = field.having?.remembered ? [place.path] : [];
  if (remembered.length && !optionsOf(field, place).some((option) => option.value === start))
    wanted = habitOf(remembered);
  const remember = () => remembered.length && keepHabit(remembered, wanted);
  let typing = false;
  /** Whose list the form chose from by itself. Such a guess stands until the list is another character's. */
  let guessedFor = /** @type {{owner: unknown} | null} */ (null);
  /** The row of this form that is chosen, to follow it when it is renamed. @type {Row | null | undefined} */
  let followed;
  const occasions = field.type === "choice" ? (place.occasions ?? []).map((each) => `${each}:${place.path}`) : [];
  const rows = () => place.lists.get(field.source?.path ?? "");

  const layOut = () => {
    const onlyText = Boolean(field.free) && !options.length;
    select.hidden = select.disabled = onlyText;
    typed.hidden = typed.disabled = !(onlyText || typing);
    typed.required = Boolean(field.required);
    select.id = onlyText ? "" : place.id;
    typed.id = onlyText ? place.id : "";
  };
  const draw = (/** @type {Option[]} */ current) => {
    options = current;
    let index = options.findIndex((option) => option.value === wanted);
    if (field.free && index < 0 && wanted !== undefined && (followed || !guessedFor))
      [typing, typed.value] = [true, wanted];
    if (index < 0 && !typing && field.required) {
      index = likeliest(field, options, habitOf(occasions));
      if (index >= 0 && (wanted === undefined || guessedFor)) {
        [wanted, followed, guessedFor] = [options[index].value, undefined, { owner: place.view(field.of)?.name }];
      }
    }
    if (index >= 0) typing = false;
    const blank = field.required ? index < 0 && t("form.choose") : field.default === undefined && (field.blank ?? "–");
    return [
      blank && el("option", { value: "" }, blank),
      ...options.map((option, i) => el("option", { value: i, selected: i === index && !typing }, option.label)),
      field.free && el("option", { value: OTHER, selected: typing }, t("form.other")),
    ];
  };
  /** The library's entries, once they have come. @type {Option[]} */
  let shared = [];
  const current = () => {
    const own = withTemplates(field, start, place, groupOptions(field, place));
    return [...own, ...shared.filter((entry) => !own.some((option) => option.value === entry.value))];
  };
  const redraw = redrawer(select, current, draw);
  const value = () => {
    if (!typed.hidden) return typed.value.trim() || undefined;
    return select.value === "" ? undefined : options[Number(select.value)]?.value;
  };
  select.addEventListener("input", () => {
    typing = select.value === OTHER;
    layOut();
    wanted = typing ? undefined : value();
    [followed, guessedFor] = [undefined, null];
    if (occasions.length) keepHabit(occasions, wanted);
    remember();
  });
  typed.addEventListener("input", () => {
    [typing, wanted, followed, guessedFor] = [true, undefined, null, null];
  });
  /** @type {string | undefined} */
  let listed;
  const listLibrary = async () => {
    const named = field.source?.library;
    const { category } = bound({ category: named }, place.values());
    if (category === listed) return;
    listed = category;
    // Without the service, the sheet's entries and a typed name still work.
    const answer = category && (await place.host.send("library.list", { category }).catch(() => null));
    if (category !== listed) return;
    const isTaken = (/** @type {unknown} */ entry) => !(named?.startsWith("$") && isForSale(place.host, entry));
    shared = entries(answer?.result.entries)
      .filter(isTaken)
      .map(({ name }) => ({ value: name, label: name }));
    typed.placeholder = answer && !shared.length ? t("form.emptyLibrary") : "";
    // A guess among another category's names does not stand.
    if (guessedFor && field.free) [wanted, guessedFor] = [undefined, null];
    refresh();
  };
  const refresh = () => {
    listLibrary();
    if (guessedFor && guessedFor.owner !== place.view(field.of)?.name) [wanted, guessedFor] = [undefined, null];
    if (followed && rows()?.has(followed)) wanted = followed.name() ?? wanted;
    redraw();
    if (followed === undefined && rows()) followed = [...(rows() ?? [])].find((row) => row.name() === wanted) ?? null;
    layOut();
  };
  const set = (/** @type {unknown} */ to) => {
    [wanted, guessedFor] = [to, null];
    fill(select, draw(current()));
    remember();
  };
  refresh();
  remember();
  return { element: el("span", { class: "am-pair" }, select, field.free && typed), value, refresh, set };
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function severalControl(field, start, place) {
  const t = words(place.host);
  const chosen = new Set([start ?? []].flat());
  const element = el("div", { class: "am-choices" });
  /** @type {Option[]} */
  let options = [];
  const value = () => {
    const listed = options.map((option) => option.value);
    const ids = (field.among ? [...chosen] : listed).filter((id) => chosen.has(id) && listed.includes(id));
    return ids.length ? ids : undefined;
  };
  const box = (/** @type {Option} */ { value: id, label }) => {
    const input = el("input", { type: "checkbox", checked: chosen.has(id), "data-key": id });
    input.addEventListener("input", () => (input.checked ? chosen.add(id) : chosen.delete(id)));
    return el("label", { class: "am-chip", "data-character": field.type === "characters" && id }, input, label);
  };
  /** @type {(label: string, group: Option[]) => HTMLElement} */
  const groupButton = (label, group) => {
    const toggle = () => {
      const isChosen = value()?.length === group.length && group.every((option) => chosen.has(option.value));
      set(isChosen ? [] : group.map((option) => option.value));
      changed(element);
    };
    return button(label, toggle, { class: "am-link", "data-key": label });
  };
  const isPlayed = (/** @type {Option} */ { value: id }) => field.type === "characters" && isInParty(place.host, id);
  const draw = (/** @type {Option[]} */ current) => {
    options = current;
    if (!options.length) return [el("span", { class: "am-hint" }, t("form.noCharacters"))];
    const party = options.filter(isPlayed);
    return [
      ...options.map(box),
      party.length > 1 && party.length < options.length && groupButton(t("form.party"), party),
      options.length > (field.among ? 1 : 2) && groupButton(t("form.all"), options),
    ];
  };
  const redraw = redrawer(element, () => withTemplates(field, start, place, optionsOf(field, place)), draw);
  const refresh = () => {
    redraw();
    element.querySelector("input")?.setCustomValidity(field.required && !value() ? t("form.chooseOne") : "");
  };
  const set = (/** @type {unknown[]} */ ids) => {
    chosen.clear();
    ids.forEach((id) => chosen.add(id));
    fill(element, draw(options));
  };
  refresh();
  return { element, value, refresh, set };
}
