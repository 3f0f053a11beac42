// The module's chat messages, as each browser shows them.

import { buttonsOf } from "../applications/card-buttons.js";
import { rollOf } from "../documents/rolls.js";
import { ID } from "../helpers/constants.js";
import { readFlag } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { FORMAT, historyId, load, storedChanges } from "../helpers/settings.js";
import { requestButton } from "./roll-requests.js";

/** @import {CardFlag} from "../writer/cards.js" */

/** @param {ChatMessage} message */
const isByGM = (message) => message.author?.isGM || game.users.get(message._stats.lastModifiedBy ?? "")?.isGM;

/**
 * A message's flag, if a GM wrote it. A player's could offer the GM a button that does something else than it says.
 * @param {ChatMessage} message
 * @param {string} name
 */
function trustedFlag(message, name) {
  const flag = readFlag(message, name);
  return flag?.format === FORMAT && isByGM(message) ? flag : null;
}

/** @param {ChatMessage} message */
const isForMe = ({ whisper }) => !whisper.length || whisper.includes(game.user.id);

/** After an update of the module, the chat is drawn before the new catalog has come. @param {() => unknown} draw */
function withCatalog(draw) {
  if (load("catalog")) return void draw();
  const stop = storedChanges.on("catalog", () => {
    stop();
    withCatalog(draw);
  });
}

/** A card of an earlier table can no longer be answered. @param {Element | null} content */
function lapse(content) {
  for (const waiting of content?.querySelectorAll(".am-waiting") ?? []) waiting.textContent = t("foundry.lapsed");
}

export function registerMessages() {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const content = element.querySelector(".message-content");
    const request = trustedFlag(message, "request");
    if (request) content?.append(requestButton(message, request));
    /** @type {CardFlag | null} */
    const card = trustedFlag(message, "card");
    if (!card) return;
    element.classList.toggle("amyrith-bridge-spoken", Boolean(message.speaker.actor));
    // The GM is the author of the players' variant of a card, and has one of their own.
    if (!isForMe(message)) {
      element.classList.add("amyrith-bridge-unread");
      // The header stays, because game systems go on to decorate it.
      return content?.replaceChildren();
    }
    // That a public card comes as a whisper would tell a player that the GM's has someone hidden on it.
    if (card.overt && !game.user.isGM) {
      element.classList.remove("whisper");
      element.querySelector(".whisper-to")?.remove();
    }
    // The event numbers on the cards of an earlier table would name other events now.
    if (card.era === historyId()) withCatalog(() => content?.append(buttonsOf(card)));
    else lapse(content);
  });

  // Any change by a GM, another module's too, would make a player's flags look like a GM's.
  Hooks.on("preUpdateChatMessage", (message, changed) => {
    if (!game.user.isGM || isByGM(message)) return;
    for (const name of ["card", "request"]) {
      if (readFlag(message, name)) foundry.utils.setProperty(changed, `flags.${ID}.${name}`, null);
    }
  });

  storedChanges.on("ledger", () => {
    for (const buttons of document.querySelectorAll(".am-card-buttons[data-era]")) {
      if (buttons.getAttribute("data-era") === historyId()) continue;
      lapse(buttons.parentElement);
      buttons.remove();
    }
  });

  Hooks.on("createChatMessage", animate);
  Hooks.on("updateChatMessage", (message, changed) => {
    if (!("content" in changed)) return;
    animate(message);
    if (trustedFlag(message, "card") && isForMe(message) && message.isContentVisible) popUp(message);
  });
}

/** Off the chat tab Foundry pops up only new messages, and a hit's outcome is an update. @param {ChatMessage} message */
export function popUp(message) {
  document.querySelector(`#chat-notifications [data-message-id="${message.id}"]`)?.remove();
  /** @type {any} */ (ui.chat)?.notify?.(message, { newMessage: true });
}

/** Dice So Nice finds only the rolls of a new public message by itself. @param {ChatMessage} message */
function animate(message) {
  const dice = trustedFlag(message, "card")?.dice;
  if (dice && isForMe(message)) void game.dice3d?.showForRoll(rollOf(dice), message.author ?? game.user, false);
}
