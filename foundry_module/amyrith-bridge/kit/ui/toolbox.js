// Every command as a button, and the table's own state.

import { commandOf, itemsOf, maySend, subjectPath } from "./catalog.js";
import { button, el, live, redrawer } from "./dom.js";
import { optionsForm } from "./editor.js";
import { openCommand } from "./form.js";
import { glossaryButton } from "./help.js";
import { requests } from "./request.js";
import { sectionView } from "./sections.js";
import { words } from "./words.js";

/** @import { Host, Widget } from "./types.js" */

const FEW = 12;

/** @type {(host: Host, name: string, character?: string) => HTMLElement} */
export function commandButton(host, name, character) {
  const { label, help } = commandOf(host.catalog, name);
  const open = () => openCommand(host, name, { character });
  return button(label, open, { title: help, "data-command": name, "data-key": name });
}

/**
 * The commands that this user may send, by group. With `character`, those that can be about that character.
 * @param {Host} host
 * @param {string} [character]
 */
function commandGroups(host, character) {
  const offered = Object.entries(host.catalog.commands).filter(
    ([name, command]) =>
      maySend(host, name) &&
      !(command.creates && host.keepsAccess) &&
      (character === undefined || subjectPath(command)),
  );
  return host.catalog.groups.flatMap((group) => {
    const buttons = offered
      .filter(([, command]) => command.group === group.id)
      .map(([name]) => commandButton(host, name, character));
    return buttons.length
      ? [el("section", { class: "am-group" }, el("h3", {}, group.label), el("div", { class: "am-buttons" }, buttons))]
      : [];
  });
}

/**
 * Those commands, under a field that narrows them down. Enter opens the first that is left.
 * @param {Host} host
 * @param {string} [character]
 */
export function commandSearch(host, character) {
  const groups = commandGroups(host, character);
  const buttons = groups.flatMap((group) => [...group.querySelectorAll("button")]);
  const label = words(host)("sheet.findAction");
  const input = el("input", { type: "search", placeholder: label, "aria-label": label, hidden: buttons.length <= FEW });
  // A phone's keyboard would cover the buttons.
  input.autofocus = character !== undefined && matchMedia("(pointer: fine)").matches;
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    for (const each of buttons) each.hidden = !each.textContent.toLowerCase().includes(wanted);
    for (const group of groups) group.hidden = !group.querySelector("button:not([hidden])");
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    buttons.find((each) => !each.hidden)?.click();
  });
  return el("div", { class: "am-stack am-commands" }, input, groups);
}

/**
 * Weather, a chase, and whatever else the ruleset keeps for the whole table.
 * @param {Host} host
 * @returns {Widget}
 */
function tablePanels(host) {
  const element = el("div", { class: "am-ui am-panels" });
  const { panels } = host.catalog;
  const setting = { host, requests: requests(host) };
  const current = () => Object.fromEntries(panels.map(({ each = "" }) => [each, itemsOf(host, each)]));
  return live(
    host,
    element,
    redrawer(element, current, (items) =>
      panels.map((panel) => sectionView(setting, panel, items)).concat(setting.requests.element),
    ),
  );
}

/**
 * @param {Host} host
 * @param {Widget} [lead] Stands before the commands.
 * @returns {Widget}
 */
export function toolbox(host, lead) {
  const label = words(host)("form.options");
  const panels = tablePanels(host);
  const options = el(
    "div",
    { class: "am-row" },
    commandButton(host, "recap"),
    host.isGM && button(`${label} …`, () => host.open(label, (close) => optionsForm(host, close))),
    glossaryButton(host),
  );
  return {
    element: el("div", { class: "am-ui am-toolbox" }, panels.element, lead?.element, commandSearch(host), options),
    destroy: () => [panels, lead].forEach((part) => part?.destroy()),
  };
}
