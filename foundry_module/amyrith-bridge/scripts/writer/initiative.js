import { initiativeEntries } from "../../kit/ui/index.js";
import { combatId, moveTracker } from "../documents/clocks.js";
import { byWriter, flagData } from "../helpers/flags.js";
import { load } from "../helpers/settings.js";

/** @import {TableEvent} from "../../kit/client/frames.js" */
/** @import {Writer} from "./writer.js" */

// The tracker breaks ties by id, so the service's tie-break goes into the decimals.
const TIE_DIVISOR = 100;

/**
 * @param {Writer} writer
 * @param {TableEvent} event
 */
export async function fillTracker(writer, { name, result }) {
  const catalog = load("catalog");
  if (!catalog?.initiative || catalog.initiative.command !== name || !result) return;
  const entries = new Map(initiativeEntries(catalog, result).map((entry) => [entry.id, entry]));
  for (const combat of game.combats.contents) {
    // An order has its own initiatives, which no later roll changes.
    if (writer.table.items.has(`order:${combatId(combat)}`)) continue;
    const updates = combat.combatants.contents.flatMap(({ id: _id, actor, initiative: before }) => {
      const entry = entries.get(actor?.uuid ?? "");
      // A combat that is set aside keeps its order.
      if (!entry || (!combat.active && before !== null)) return [];
      const initiative = entry.value + (entry.tie ?? 0) / TIE_DIVISOR;
      return [{ _id, initiative, ...flagData("steps", { initiative, steps: entry.steps ?? [] }) }];
    });
    if (!updates.length) continue;
    const current = combat.combatant?.id;
    writer.checkLease();
    await combat.updateEmbeddedDocuments("Combatant", updates, byWriter());
    const turn = combat.turns.findIndex(({ id }) => id === current);
    if (combat.started && turn >= 0 && turn !== combat.turn) await moveTracker(combat, { turn });
  }
}
