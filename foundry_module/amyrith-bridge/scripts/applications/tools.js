// The window with every command.

import { libraryShortcuts } from "../../kit/library/shortcuts.js";
import { el, promptList, toolbox } from "../../kit/ui/index.js";
import { ID } from "../helpers/constants.js";
import { t } from "../helpers/i18n.js";
import { report } from "../helpers/notifications.js";
import { load } from "../helpers/settings.js";
import { openConnection } from "./connection.js";
import { examplesOffer } from "./examples.js";
import { host } from "./host.js";
import { libraryHost, libraryTitle, openLibrary } from "./library.js";
import { WidgetWindow } from "./window.js";

/** @type {WidgetWindow | undefined} */
let window;

export async function openTools() {
  if (!load("catalog")) return openConnection();
  window ??= new WidgetWindow(t("foundry.tools.title"), toolsWidget, {
    id: `${ID}-tools`,
    // A window whose height is "auto" can be resized only sideways.
    position: { width: 440, height: Math.min(680, innerHeight - 80), left: 120 },
  });
  await window.show();
}

function toolsWidget() {
  const parts = [promptList(host), toolbox(host, libraryShortcuts(libraryHost()))];
  return {
    element: el("div", { class: "amyrith-bridge-stack" }, ...parts.map(({ element }) => element), examplesOffer()),
    destroy: () => parts.forEach((part) => part.destroy()),
  };
}

export function registerTools() {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    tokens.tools[ID] = {
      name: ID,
      title: "AMYRITH_BRIDGE.foundry.tools.title",
      icon: "fa-solid fa-dice",
      order: Object.keys(tokens.tools).length,
      button: true,
      onChange: () => void openTools().catch(report),
    };
    tokens.tools[`${ID}-library`] = {
      ...tokens.tools[ID],
      name: `${ID}-library`,
      title: libraryTitle(),
      icon: "fa-solid fa-book",
      order: Object.keys(tokens.tools).length,
      onChange: () => void openLibrary().catch(report),
    };
  });
}
