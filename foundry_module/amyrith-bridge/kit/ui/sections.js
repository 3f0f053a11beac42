// A section of a sheet or of the table's state: tiles, rows or text, with click-to-roll.

import { commandOf, maySend } from "./catalog.js";
import { applies, bound, cellText, holds } from "./cells.js";
import { rollOrAsk, runClick } from "./clicks.js";
import { button, el, signButton } from "./dom.js";
import { draggableEntry } from "./drops.js";
import { openCommand, rollsAtOnce } from "./form.js";
import { menuButton } from "./menu.js";
import { entries, read } from "./paths.js";
import { words } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Requests } from "./request.js" */
/** @import { Cell, Click, Host, RowAction, Section } from "./types.js" */

/**
 * @typedef {object} Setting Where a section is drawn.
 * @property {Host} host
 * @property {Requests} requests Carries out its actions.
 * @property {string} [character] Whose sheet it is.
 * @property {boolean} [brief] As part of a stat block.
 */

// More would push a row's buttons out of a narrow sheet, so such a table flows like a list.
const MOST_COLUMNS = 6;

const secretTag = (/** @type {Host} */ host) => el("span", { class: "am-tag" }, words(host)("sheet.secret"));

/**
 * @param {Setting} setting
 * @param {Section} section
 * @param {any} subject A view; or items by kind and id.
 * @returns {HTMLElement | null}
 */
export function sectionView(setting, section, subject) {
  const rows = section.each ? entries(read(subject, section.each)).filter((row) => applies(row, section)) : [subject];
  const body = (STYLES[section.style] ?? tiles)(setting, section, rows);
  const buttons = setting.brief ? [] : offers(setting, section.buttons, subject, section.label).map(actionButton);
  if (!body && !buttons.length) return null;
  const tag = section.secret && secretTag(setting.host);
  return el(
    "section",
    { class: section.secret ? "am-section am-secret" : "am-section" },
    el("header", {}, el("h3", {}, section.label, tag), buttons),
    body,
  );
}

/**
 * A value that opens its roll, if it has one. With a target marked, it rolls at once.
 * @param {Setting} setting
 * @param {Click | undefined} click
 * @param {any} row
 * @param {{label: string, kind: string}} look
 * @param {Child[]} content
 */
export function clickable({ host, requests, character }, click, row, { label, kind }, content) {
  if (!click || !maySend(host, click.command)) return el("span", { class: kind }, content);
  const { command } = click;
  const args = bound(click.args, row);
  const described = commandOf(host.catalog, command);
  const title = `${described.label}: ${label}`;
  const act = (/** @type {MouseEvent} */ { shiftKey, ctrlKey, altKey, metaKey }) =>
    shiftKey || ctrlKey || altKey || metaKey
      ? openCommand(host, command, { args, character })
      : rollOrAsk(host, command, { args, character }, (attempt) => requests.run(title, attempt));
  const element = button(content, act, {
    class: kind,
    title: rollsAtOnce(described) ? `${title}\n${words(host)("sheet.aimedHint")}` : title,
    "data-key": `${title}:${row.key}`,
  });
  if (host.drag) {
    element.draggable = true;
    element.addEventListener("dragstart", (event) => host.drag?.(event, { label, command, args, character }));
  }
  return element;
}

/**
 * The actions that this user has for a row.
 * @param {Setting} setting
 * @param {RowAction[] | undefined} actions
 * @param {any} row
 * @param {string} name The row's.
 */
function offers({ host, requests, character }, actions = [], row, name) {
  const isOffered = (/** @type {RowAction} */ action) => maySend(host, action.click.command) && applies(row, action);
  return actions.filter(isOffered).map(({ label, click, rare }) => {
    const title = `${name}: ${label}`;
    const act = () =>
      requests.run(title, (signal, changes) => runClick(host, click, row, { character, title, signal, changes }));
    return { label, title, act, rare };
  });
}

/** @param {ReturnType<typeof offers>[number]} offer */
const actionButton = ({ label, title, act }) =>
  button(label, act, { class: "am-button am-small", "aria-label": title, "data-key": title });

/**
 * A section's rows as they stand beside the statuses: the name and the last value, all values as its help text, and the
 * first action as a ×.
 * @type {(setting: Setting, section: Section, view: any) => HTMLElement[]}
 */
export function chips(setting, { each = "", cells, actions, secret }, view) {
  return entries(read(view, each)).map((row) => {
    const [name, ...details] = cells.map((cell) => cellText(setting.host, cell, row)).filter(Boolean);
    const [end] = offers(setting, actions, row, name);
    const told = cells.slice(1).flatMap((cell) => {
      const text = cellText(setting.host, cell, row);
      return text ? [cell.text ? text : `${cell.label}: ${text}`] : [];
    });
    return el(
      "span",
      { class: `am-status am-effect${secret ? " am-unseen" : ""}`, "data-tip": told.join("; ") || null },
      name,
      el("small", {}, " ", details.at(-1)),
      end && signButton("×", words(setting.host)("sheet.clearStatus", { name }), end.act, { "data-key": name }),
    );
  });
}

/** @type {(setting: Setting, cell: Cell, row: any, label?: string, click?: Click) => Child} */
export function tile(setting, cell, row, label = cell.label, click = cell.click) {
  const text = cellText(setting.host, cell, row);
  const [value, base] = [read(row, cell.path), cell.base && read(row, cell.base)];
  const change =
    typeof base === "number" &&
    base !== value &&
    el(
      "small",
      { class: value < base ? "am-lowered" : "am-raised" },
      " ",
      words(setting.host)("form.instead", { base }),
    );
  const kind = `am-tile${/\p{L}/u.test(text) ? " am-tile-text" : ""}${text.length > 12 ? " am-tile-wide" : ""}`;
  const content = [el("span", {}, label), " ", el("strong", {}, text, change)];
  return text && clickable(setting, click, row, { label: label || text, kind }, content);
}

/** @typedef {(setting: Setting, section: Section, rows: any[]) => HTMLElement | false} Style */

/** @type {Style} */
function tiles(setting, { each, cells, click }, rows) {
  const isNamedValue = each && cells.length === 2 && !cells.some((cell) => cell.click);
  const drawn = isNamedValue
    ? rows.map((row) => tile(setting, cells[1], row, cellText(setting.host, cells[0], row), click))
    : rows.flatMap((row) => cells.map((cell) => tile(setting, cell, row, cell.label, cell.click ?? click)));
  const count = drawn.filter(Boolean).length;
  const grid = el("div", { class: "am-tiles" }, drawn);
  // Where there is room, rows come out even.
  grid.style.setProperty("--am-columns", count % 6 ? "5" : "6");
  return count > 0 && grid;
}

/** @type {Style} */
function table(setting, section, rows) {
  const { host, character, brief } = setting;
  const { category, inactive, actions } = section;
  const [first, ...others] = section.cells;
  const columns = others.filter((cell) => rows.some((row) => cellText(host, cell, row)));

  /** @type {(cell: Cell, row: any, label: string) => HTMLElement} */
  const detail = (cell, row, label) => {
    const text = cellText(host, cell, row);
    if (!text) return el("td");
    // Without column heads, a value says what it is; a plain "yes" is said by that alone.
    const caption = !cell.text && el("span", { class: "am-caption" }, `${cell.label} `);
    const value = clickable(setting, cell.click, row, { label, kind: "am-name" }, [text]);
    return el("td", { class: read(row, cell.path) === true && !cell.text && "am-flag" }, caption, value);
  };
  const line = (/** @type {any} */ row) => {
    const label = cellText(host, first, row);
    const offered = offers(setting, actions, row, label);
    const main = brief ? undefined : offered.find((offer) => !offer.rare);
    const more = offered.filter((offer) => offer !== main);
    const title = words(host)("editor.rowMenu", { name: label });
    const menu =
      more.length > 0 &&
      menuButton("⋯", () => more.map(actionButton), {
        class: "am-sign",
        "aria-label": title,
        title,
        "data-key": title,
      });
    const element = el(
      "tr",
      { class: holds(row, inactive).some(Boolean) && "am-inactive" },
      el(
        "th",
        { scope: "row" },
        clickable(setting, first.click ?? section.click, row, { label, kind: "am-name" }, [label]),
        row.secret === true && !section.secret && [" ", secretTag(host)],
      ),
      columns.map((cell) => detail(cell, row, label)),
      actions && el("td", { class: "am-row-actions" }, main && actionButton(main), menu),
    );
    if (category) draggableEntry(element, { category, name: row.key, character });
    return element;
  };
  const hasColumns = section.style === "table" && !brief && columns.length > 0 && columns.length <= MOST_COLUMNS;
  const heads = [first, ...columns].map((cell) => el("th", { scope: "col" }, cell.label));
  return (
    rows.length > 0 &&
    el(
      "table",
      { class: `am-table am-list${hasColumns ? " am-columns" : ""}` },
      hasColumns && el("thead", {}, el("tr", {}, heads, actions && el("td"))),
      el("tbody", {}, rows.map(line)),
    )
  );
}

/** @type {Style} */
function text({ host }, { cells }, rows) {
  const texts = rows.flatMap((row) => cells.map((cell) => cellText(host, cell, row))).filter(Boolean);
  return texts.length > 0 && el("p", { class: "am-prose" }, texts.join("\n"));
}

/** @type {Record<Section["style"], Style>} */
const STYLES = { tiles, table, list: table, text };
