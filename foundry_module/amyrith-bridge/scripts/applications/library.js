// The library's window.

import { libraryBrowser } from "../../kit/library/browser.js";
import { fetchWithKey } from "../../kit/library/files.js";
import { t } from "../helpers/i18n.js";
import { ID } from "../helpers/constants.js";
import { report } from "../helpers/notifications.js";
import { load } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { credentials } from "../link/pairing.js";
import { openConnection } from "./connection.js";
import { host } from "./host.js";
import { placeEncounter, spawn } from "./spawn.js";
import { WidgetWindow } from "./window.js";

/** @import { LibraryAccess, LibraryHost } from "../../kit/library/categories.js" */

const ITEM_HOOKS = /** @type {const} */ (["createItem", "updateItem", "deleteItem"]);
const SETTLE_MS = 200;

/** @type {WidgetWindow | undefined} */
let window;

export const libraryTitle = () => t("library.library");

/** @type {LibraryAccess} */
const access = {
  spawn,
  placeEncounter,
  onLibraryChange: (listener) => bridge.on("event", (event) => event.library?.length && listener()),
  async fetchTable(path, init) {
    const mine = credentials();
    return mine ? fetchWithKey(mine, path, init) : undefined;
  },
  openWide(title, build) {
    new WidgetWindow(title, build, { position: { width: Math.min(920, innerWidth - 40), top: 40 } })
      .show()
      .catch(report);
  },
};

/** @type {() => LibraryHost} */
export const libraryHost = () => Object.assign(Object.create(host), access);

function libraryWidget() {
  const browser = libraryBrowser(libraryHost());
  // Its buttons name whoever is selected.
  const selecting = Hooks.on("controlToken", () => bridge.changed());
  // A player without a key gets no events, but sees the Items follow the library.
  const follow = foundry.utils.debounce(() => bridge.connection?.isOpen || browser.refresh(), SETTLE_MS);
  const following = ITEM_HOOKS.map((name) => Hooks.on(name, follow));
  browser.refresh();
  return {
    element: browser.element,
    destroy() {
      Hooks.off("controlToken", selecting);
      ITEM_HOOKS.forEach((name, index) => Hooks.off(name, following[index]));
      browser.destroy();
    },
  };
}

export async function openLibrary() {
  if (!load("catalog")) return openConnection();
  window ??= new WidgetWindow(libraryTitle(), libraryWidget, {
    id: `${ID}-library`,
    position: { width: 500, height: Math.min(640, innerHeight - 80), left: 120 },
  });
  await window.show();
}
