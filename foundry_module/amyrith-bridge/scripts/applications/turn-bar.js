// Whose turn it is, above the hotbar: the sidebar shows either the tracker or the chat, and a fight needs both.

import { mayAct } from "../../kit/ui/index.js";
import { turnBar } from "../../kit/ui/turn-bar.js";
import { orderOf } from "../../kit/ui/turns.js";
import { words } from "../../kit/ui/words.js";
import { combatId } from "../documents/clocks.js";
import { ID } from "../helpers/constants.js";
import { notify } from "../helpers/notifications.js";
import { load, storedChanges } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { host } from "./host.js";

/** @import {Key} from "../../kit/ui/turn-offers.js" */

/** Letters that Foundry itself leaves free. @type {Record<Key, {key: string, modifiers?: any[]}>} */
const KEYS = {
  attack: { key: "KeyH" },
  spell: { key: "KeyJ" },
  move: { key: "KeyB" },
  sprint: { key: "KeyB", modifiers: ["Shift"] },
  cover: { key: "KeyK" },
  stand: { key: "KeyL" },
  more: { key: "KeyM" },
  next: { key: "KeyN" },
};

/** @type {ReturnType<typeof turnBar> | null} */
let bar = null;

export function registerTurnKeys() {
  for (const [key, binding] of Object.entries(KEYS))
    game.keybindings.register(ID, key, {
      name: `AMYRITH_BRIDGE.foundry.keys.${key}`,
      editable: [binding],
      onDown: () => bar?.press(/** @type {Key} */ (key)) ?? false,
    });
}

/** As this user has set it. @param {Key} action */
function keyName(action) {
  const [{ key = "", modifiers = [] } = {}] = game.keybindings.get(ID, action);
  return [...modifiers, key.replace(/^(Key|Digit)/, "")].join("+");
}

const viewed = () => (game.combats.viewed ? combatId(game.combats.viewed) : undefined);

export function startTurnBar() {
  const build = () => {
    bar?.destroy();
    bar?.element.remove();
    bar = load("catalog")?.turns ? turnBar(host, viewed, keyName) : null;
    if (!bar) return;
    bar.element.id = `${ID}-turn`;
    document.body.append(bar.element);
  };
  build();
  storedChanges.on("catalog", build);
  // Nothing else says that the user looks at another combat.
  let shown = viewed();
  Hooks.on("renderCombatTracker", () => {
    if (shown !== (shown = viewed())) bridge.changed();
  });

  let told = "";
  bridge.on("change", () => {
    const { round, turn } = (bar && orderOf(host, viewed())) ?? {};
    const now = JSON.stringify([round, turn?.who.id, turn?.step]);
    if (now !== told && turn && !game.user.isGM && mayAct(host, turn.who.id))
      notify("info", words(host)("turns.yourTurn", { name: turn.who.name }));
    told = now;
  });
}
