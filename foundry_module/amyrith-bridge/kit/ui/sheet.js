// A character's sheet: a head that stays in sight, and tabs.

import { commandRow, commandSearch } from "./actions.js";
import { mayAct, maySend, viewOf } from "./catalog.js";
import { button, el, live, redrawer } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { hasDraft, sheetEditor } from "./editor.js";
import { glossaryButton } from "./help.js";
import { menuButton } from "./menu.js";
import { requests } from "./request.js";
import { chips, sectionView, tile } from "./sections.js";
import { words } from "./words.js";
import { tabList } from "./tabs.js";
import { vitals } from "./vitals.js";
import { sheetWindows } from "./window-bar.js";

/** @import { Setting } from "./sections.js" */
/** @import { Host, Section, Tab, View, Widget } from "./types.js" */

/** The tab that was last chosen on this page, by character. @type {Map<string, string>} */
const lastTabs = new Map();

/** @type {(host: Host, tab: Tab | undefined) => Section[]} */
function sectionsOn({ catalog: { sheet, tabs } }, tab) {
  const first = tabs.find((each) => !each.stat_block);
  const isOn = (/** @type {Section} */ section) =>
    tab?.stat_block ? section.brief : (section.tab ?? first?.id) === tab?.id;
  return sheet.filter((section) => !section.chips && isOn(section));
}

/** @type {(host: Host, view: View | undefined) => Tab[]} */
function tabsFor(host, view) {
  const isOffered = (/** @type {Tab} */ tab) =>
    sectionsOn(host, tab).length && !(tab.stat_block && view?.owners?.length);
  return view?.sheet ? host.catalog.tabs.filter(isOffered) : [];
}

/**
 * @param {Host} host
 * @param {string} id
 * @param {{secrets?: boolean, buttons?: HTMLElement[]}} [options] `secrets` shows the GM's secret values, and `buttons`
 *   go into the menu.
 * @returns {Widget}
 */
export function sheet(host, id, { secrets = false, buttons = [] } = {}) {
  const t = words(host);
  /** @type {Setting} */
  const setting = { host, requests: requests(host), character: id };
  const view = () => viewOf(host, id);
  const currentTab = () => {
    const tabs = tabsFor(host, view());
    return tabs.find((tab) => tab.id === lastTabs.get(id)) ?? tabs.at(0);
  };

  const title = el("header", { class: "am-sheet-head" });
  const effects = el("div", { class: "am-statuses" });
  const figures = el("div", { class: "am-figures" });
  const state = vitals(host, id, { requests: setting.requests, beside: [effects, figures] });
  const tabRow = el("div");
  const panel = el("div", { role: "tabpanel" });
  const top = el("div", { class: "am-sheet-top" }, title, state.element, setting.requests.element, tabRow);
  const due = el("div");
  const element = el("div", { class: "am-ui am-sheet" }, top, due, panel);
  acceptDrops(host, element, id, setting.requests);

  /** @type {Widget | null} */
  let editor = null;
  const showEditor = (/** @type {boolean} */ shown) => {
    editor?.destroy();
    editor?.element.remove();
    editor = shown ? sheetEditor(host, id, () => showEditor(false), currentTab()?.id) : null;
    if (editor) element.append(editor.element);
    element.classList.toggle("am-editing", shown);
    state.element.hidden = tabRow.hidden = due.hidden = panel.hidden = shown;
    drawTitle();
    const fields = [...element.querySelectorAll(shown ? ".am-editor :is(input, textarea)" : "[data-key=edit]")];
    /** @type {HTMLElement | undefined} */ (fields.find((field) => field.checkVisibility()))?.focus();
  };

  const drawTitle = redrawer(
    title,
    () => {
      const { name, hidden, sheet } = view() ?? {};
      return { name, hidden, portrait: host.portrait?.(id), mayUse: Boolean(sheet) && !editor && mayAct(host, id) };
    },
    ({ name, hidden, portrait, mayUse }) => [
      portrait ? el("img", { class: "am-portrait", src: portrait, alt: "" }) : name && monogram(name),
      el("h2", { "data-character": id }, name, hidden && el("span", { class: "am-tag" }, t("common.hidden"))),
      mayUse &&
        el(
          "div",
          { class: "am-row" },
          button(t("common.edit"), () => showEditor(true), { "data-key": "edit" }),
          menuButton(
            t("sheet.actions"),
            () => [
              commandSearch(host, id, currentTab()?.commands),
              el("div", { class: "am-row" }, buttons, glossaryButton(host)),
            ],
            {
              class: "am-button am-opens",
              "data-key": "actions",
            },
          ),
        ),
    ],
  );
  const drawFigures = redrawer(figures, view, (shown) =>
    shown?.sheet ? host.catalog.head.map((cell) => tile(setting, cell, shown)) : [],
  );
  const drawEffects = redrawer(effects, view, (shown) =>
    host.catalog.sheet.flatMap((section) =>
      section.chips && (secrets || !section.secret) ? chips(setting, section, shown) : [],
    ),
  );
  const choose = (/** @type {string} */ tab) => {
    lastTabs.set(id, tab);
    drawPanel();
  };
  const drawTabs = redrawer(
    tabRow,
    () => tabsFor(host, view()),
    (tabs) => tabList(tabs, currentTab()?.id, choose).element,
  );
  const drawPanel = redrawer(
    panel,
    () => ({ shown: view(), tab: currentTab(), time: host.state().clocks.time }),
    ({ shown, tab }) =>
      shown?.sheet
        ? tabContent(setting, tab, shown, secrets)
        : el("p", { class: "am-hint" }, t(shown ? "sheet.othersSheet" : "sheet.gone")),
  );

  /** @type {Widget | null} */
  let windows = null;
  const drawDue = redrawer(
    due,
    () => Boolean(view()?.sheet) && mayAct(host, id),
    (isOwn) => {
      windows?.destroy();
      windows = isOwn ? sheetWindows(host, id) : null;
      return windows?.element;
    },
  );

  const widget = live(host, element, drawTitle, state.update, drawEffects, drawFigures, drawTabs, drawDue, drawPanel);
  if (hasDraft(host, id)) showEditor(true);
  return { element, destroy: () => [widget, editor, windows].forEach((part) => part?.destroy()) };
}

/** @param {string} name */
const monogram = (name) => el("span", { class: "am-portrait", "aria-hidden": "true" }, [...name][0]);

/** @type {(setting: Setting, tab: Tab | undefined, view: View, secrets: boolean) => HTMLElement} */
function tabContent(setting, tab, view, secrets) {
  const { host, character } = setting;
  const sections = sectionsOn(host, tab)
    .filter((section) => secrets || !section.secret)
    .flatMap((section) => sectionView({ ...setting, brief: tab?.stat_block }, section, view) ?? []);
  const commands = (tab?.commands ?? []).filter((name) => maySend(host, name));
  return el(
    "div",
    { class: tab?.stat_block ? "am-sections am-stat-block" : "am-sections" },
    sections.length ? sections : el("p", { class: "am-hint" }, words(host)("sheet.emptyTab")),
    commandRow(host, commands, character),
  );
}
