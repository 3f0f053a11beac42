// The windows that are always at hand: their buttons, the strips, and those on a sheet.

import { commandOf, maySend } from "./catalog.js";
import { button, el, iconOf } from "./dom.js";
import { openCommand } from "./form.js";
import { windowView } from "./window.js";

/** @import { Args, Host, Widget, Window } from "./types.js" */

/** @type {(host: Host, place: Window["place"]) => Window[]} */
const windowsAt = (host, place) =>
  host.catalog.windows.filter((window) => window.place === place && maySend(host, window.query));

/** @param {Host} host */
export function windowButtons(host) {
  const buttons = windowsAt(host, "button").map((window) =>
    button([iconOf(window), commandOf(host.catalog, window.query).label], () => openCommand(host, window.query)),
  );
  return el("div", { class: "am-buttons" }, buttons);
}

/** @type {(host: Host, place: Window["place"], args: Args, classes: string) => Widget} */
function inPlace(host, place, args, classes) {
  const views = windowsAt(host, place).map((window) =>
    windowView(host, window, args, (name, options) => openCommand(host, name, options)),
  );
  return {
    element: el("div", { class: classes }, ...views.map((view) => view.element)),
    destroy: () => views.forEach((view) => view.destroy()),
  };
}

/** @type {(host: Host) => Widget} */
export const windowStrips = (host) => inPlace(host, "strip", {}, "am-ui am-strips");

/** @type {(host: Host, character: string) => Widget} */
export const sheetWindows = (host, character) => inPlace(host, "sheet", { character }, "am-due");
