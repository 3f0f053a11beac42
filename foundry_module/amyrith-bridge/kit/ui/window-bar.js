// The windows that are always at hand: their buttons, and the strips.

import { commandOf, maySend } from "./catalog.js";
import { button, el } from "./dom.js";
import { openCommand } from "./form.js";
import { windowView } from "./window.js";

/** @import { Host, Widget, Window } from "./types.js" */

/** @type {(host: Host, place: Window["place"]) => Window[]} */
const windowsAt = (host, place) =>
  host.catalog.windows.filter((window) => window.place === place && maySend(host, window.query));

/** @param {Host} host */
export function windowButtons(host) {
  const buttons = windowsAt(host, "button").map(({ query, icon }) => {
    const image = el("img", { class: "am-icon", src: new URL(`../../${icon}`, import.meta.url).href, alt: "" });
    return button([image, commandOf(host.catalog, query).label], () => openCommand(host, query));
  });
  return el("div", { class: "am-buttons" }, buttons);
}

/** @type {(host: Host) => Widget} */
export function windowStrips(host) {
  const strips = windowsAt(host, "strip").map((window) =>
    windowView(host, window, {}, (name, options) => openCommand(host, name, options)),
  );
  return {
    element: el("div", { class: "am-ui am-strips" }, ...strips.map((strip) => strip.element)),
    destroy: () => strips.forEach((strip) => strip.destroy()),
  };
}
