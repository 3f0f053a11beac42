// The table's own state, over the list of actions.

import { commandButton, commandSearch } from "./actions.js";
import { itemsOf } from "./catalog.js";
import { button, el, live, redrawer } from "./dom.js";
import { optionsForm } from "./editor.js";
import { glossaryButton } from "./help.js";
import { requests } from "./request.js";
import { sectionView } from "./sections.js";
import { words } from "./words.js";

/** @import { Host, Widget } from "./types.js" */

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
