// Each player makes the roll that the GM asked for with one click.

import { stableId } from "../../kit/client/index.js";
import { button, el, onceId, withCharacter } from "../../kit/ui/index.js";
import { host } from "../applications/host.js";
import { t } from "../helpers/i18n.js";
import { guarded } from "../helpers/page.js";
import { rollForSelected } from "./rolling.js";

/** @import {RollRequest} from "../documents/roll-requests.js" */

/**
 * @param {ChatMessage} message
 * @param {RollRequest} request
 */
export function requestButton(message, { label, command, args, blind }) {
  const roll = () =>
    rollForSelected(command, (character) => withCharacter(host.catalog, command, args, character), {
      // Each character answers a request once.
      idFor: (character) => onceId(host, stableId(String(message.id), character)),
      visibility: blind ? "blind" : undefined,
    });
  const press = button(blind ? t("foundry.request.blind", { label }) : label, guarded(roll));
  return el("div", { class: "am-ui am-card-buttons" }, el("div", { class: "am-buttons" }, press));
}
