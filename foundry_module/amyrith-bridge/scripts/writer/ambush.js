// Foundry decides who is hidden, except when an encounter starts: then its tokens follow the service.

import { actorOf } from "../documents/characters.js";
import { identities } from "../documents/identities.js";
import { byWriter } from "../helpers/flags.js";
import { load } from "../helpers/settings.js";

/** @import {TableEvent} from "../../kit/client/frames.js" */
/** @import {Writer} from "./writer.js" */

/** @param {TableEvent | undefined} event */
export const isAmbush = (event) => Boolean(event?.name) && event?.name === load("catalog")?.encounters?.start;

/** @param {TableEvent} event */
const takesFightBack = ({ name = "", items = {} }) =>
  /^(undo|retract)$/.test(name) && Object.keys(items).some((key) => key.startsWith("order:"));

/**
 * Reveal the tokens, or hide them again if the start is taken back.
 * @param {Writer} writer
 * @param {TableEvent[]} events
 */
export async function followAmbushes(writer, events) {
  for (const event of events.filter((each) => isAmbush(each) || takesFightBack(each))) {
    const inFoundry = identities();
    for (const id of Object.keys(event.characters ?? {})) {
      const [token, view] = [actorOf(id)?.token, writer.table.characters.get(id)];
      // The GM's own change, which still waits, is newer.
      if (!token || !view || writer.ahead.some(({ args }) => args.id === id)) continue;
      const differs = isAmbush(event) ? token.hidden && !view.hidden : view.hidden && !inFoundry.get(id)?.hidden;
      writer.checkLease();
      if (differs) await token.update({ hidden: view.hidden }, byWriter());
    }
  }
}
