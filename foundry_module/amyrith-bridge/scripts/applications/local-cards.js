// Cards that this tab shows in a window, because the chat cannot: the GM's secrets, since a whisper would reach every
// browser, and a player's results while no GM is there to post them.

import { cardNodes, el } from "../../kit/ui/index.js";
import { ID } from "../helpers/constants.js";
import { t } from "../helpers/i18n.js";
import { report } from "../helpers/notifications.js";
import { FORMAT, historyId, load } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { isOnline, writingUser } from "../link/presence.js";
import { buttonsOf } from "./card-buttons.js";
import { WidgetWindow } from "./window.js";

/** @import {Card, TableEvent} from "../../kit/client/frames.js" */

const BESIDE_SIDEBAR_PX = 730;

/**
 * @param {"secrets" | "results"} kind
 * @returns {{add: (card: Card, flag: Parameters<typeof buttonsOf>[0]) => void, close: () => void}}
 */
function cardWindow(kind) {
  const cards = el("div", { class: "amyrith-bridge-stack" });
  const hint = el("p", { class: "am-hint" }, t(`foundry.${kind}.hint`));
  const element = el("div", { class: "am-ui amyrith-bridge-stack" }, hint, cards);
  const window = new WidgetWindow(
    t(`foundry.${kind}.title`),
    () => ({ element, destroy: () => cards.replaceChildren() }),
    {
      id: `${ID}-${kind}`,
      position: { width: 360, top: 80, left: innerWidth - BESIDE_SIDEBAR_PX },
    },
  );
  window.takesFocus = false;
  return {
    add({ html, thread }, flag) {
      if (thread) cards.querySelector(`[data-thread="${CSS.escape(thread)}"]`)?.remove();
      cards.prepend(el("div", { "data-thread": thread }, cardNodes(html), load("catalog") && buttonsOf(flag)));
      window.show().catch(report);
    },
    close: () => void (window.rendered && window.close()),
  };
}

/** @param {TableEvent} event @param {Card} card */
const flagOf = ({ id = "", seq }, { actions = [] }) => ({
  format: FORMAT,
  event: id,
  era: historyId() ?? "",
  seq,
  actions,
  undoable: false,
});

export function startLocalCards() {
  const [secrets, results] = [cardWindow("secrets"), cardWindow("results")];
  const isAlone = () => !game.user.isGM && !writingUser();
  /** The last event that has been offered to the windows. */
  let newest = 0;
  const show = (/** @type {TableEvent} */ event) => {
    const { id, seq, undoable = false, cards = [] } = event;
    newest = seq;
    for (const card of cards) {
      const flag = flagOf(event, card);
      if (card.secret) secrets.add(card, { ...flag, event: `${id}:secret`, undoable: undoable && cards.length === 1 });
      else if (isAlone()) results.add(card, flag);
    }
  };
  bridge.on("event", show);

  // A player who joins or reloads has missed what the chat does not have yet.
  let hasAsked = false;
  bridge.on("change", async () => {
    // The chat has caught up by then.
    if (isOnline(writingUser() ?? "")) results.close();
    if (hasAsked || !bridge.connection?.isOpen) return;
    hasAsked = true;
    if (!isAlone()) return;
    const { result } = await bridge.connection.query("log").catch(() => ({ result: { events: [] } }));
    for (const event of result.events) if (event.seq > Math.max(newest, load("written") ?? Infinity)) show(event);
  });
}
