// One form for several commands, with a switch between them.

import { commandOf, maySend } from "./catalog.js";
import { el, fill } from "./dom.js";
import { tabList } from "./tabs.js";

/** @import { Args, Host, Widget } from "./types.js" */

/**
 * @param {Host} host
 * @param {string[]} commands
 * @param {string} start
 * @param {(name: string, from?: {name: string, args: Args}) => Widget & {value: () => Args}} build `from` is what the
 *   form said before the switch.
 * @returns {Widget}
 */
export function familyForm(host, commands, start, build) {
  let name = start;
  let form = build(name);
  const body = el("div", { role: "tabpanel" }, form.element);
  const tabs = commands
    .filter((id) => maySend(host, id))
    .map((id) => ({ id, label: commandOf(host.catalog, id).label }));
  const switcher = tabList(tabs, name, (next) => {
    if (next === name) return;
    const from = { name, args: form.value() };
    form.destroy();
    form = build((name = next), from);
    fill(body, form.element);
  });
  return { element: el("div", { class: "am-ui am-family" }, switcher.element, body), destroy: () => form.destroy() };
}
