// Whose turn it is, above the hotbar: the sidebar shows either the tracker or the chat, and a fight needs both.

import { mayAct } from "../../kit/ui/index.js";
import { orderOf, turnBar } from "../../kit/ui/turns.js";
import { words } from "../../kit/ui/words.js";
import { combatId } from "../documents/clocks.js";
import { ID } from "../helpers/constants.js";
import { notify } from "../helpers/notifications.js";
import { load, storedChanges } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { host } from "./host.js";

/** @import {Widget} from "../../kit/ui/types.js" */

const viewed = () => (game.combats.viewed ? combatId(game.combats.viewed) : undefined);

export function startTurnBar() {
  /** @type {Widget | null} */
  let bar = null;
  const build = () => {
    bar?.destroy();
    bar?.element.remove();
    bar = load("catalog")?.turns ? turnBar(host, viewed) : null;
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
